package dev.thumbs.gateway.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.core.io.support.ResourcePatternResolver;
import org.springframework.util.DigestUtils;

/**
 * The files of the web page, the button and the API's docs, read once. Pages name assets as
 * {@code /assets/<version>/...}, where the version is a digest of all files, so that those can be cached for good.
 */
final class SiteFiles {

    static final String ASSETS = "/assets/";
    static final String BUTTON = "/thumb-button.js";

    private static final String STATIC = "/static/";
    private static final String SWAGGER_UI = "classpath*:META-INF/resources/webjars/swagger-ui/*/";

    /** Compressed ahead: files have no rate limit, and compressing the largest takes as long as 1,000 thumbs. */
    record File(Resource plain, Resource gzipped) {}

    private final Map<String, File> byPath = new HashMap<>();
    private final String version;

    SiteFiles() throws IOException {
        ResourcePatternResolver classpath = new PathMatchingResourcePatternResolver();
        SortedMap<String, Resource> sources = new TreeMap<>();
        for (Resource file : classpath.getResources("classpath*:static/**/*.*")) {
            String url = file.getURL().toString();
            sources.put(url.substring(url.lastIndexOf(STATIC) + STATIC.length() - 1), file);
        }
        for (String name : List.of("swagger-ui-bundle.js", "swagger-ui.css")) {
            sources.put(ASSETS + "docs/" + name, classpath.getResources(SWAGGER_UI + name)[0]);
        }
        sources.put("/docs/index.html", classpath.getResource("classpath:docs/index.html"));
        sources.put(ASSETS + "docs/start.js", classpath.getResource("classpath:docs/start.js"));
        sources.put("/openapi.yaml", classpath.getResource("classpath:docs/openapi.yaml"));

        StringBuilder digests = new StringBuilder(sources.keySet().toString());
        for (Resource source : sources.values()) {
            DigestUtils.appendMd5DigestAsHex(source.getContentAsByteArray(), digests);
        }
        this.version =
                DigestUtils.md5DigestAsHex(digests.toString().getBytes(UTF_8)).substring(0, 12);
        for (Map.Entry<String, Resource> source : sources.entrySet()) {
            String path = source.getKey();
            byte[] content = path.endsWith(".html") || path.equals(BUTTON)
                    ? source.getValue()
                            .getContentAsString(UTF_8)
                            .replace(ASSETS, ASSETS + version + "/")
                            .getBytes(UTF_8)
                    : source.getValue().getContentAsByteArray();
            byPath.put(path, new File(named(path, content), named(path, gzip(content))));
        }
    }

    String version() {
        return version;
    }

    /** By its address without the version. */
    @Nullable
    File find(String path) {
        return byPath.get(path);
    }

    private static Resource named(String path, byte[] content) {
        return new ByteArrayResource(content) {
            @Override
            public String getFilename() {
                return path;
            }
        };
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(content);
        }
        return bytes.toByteArray();
    }
}
