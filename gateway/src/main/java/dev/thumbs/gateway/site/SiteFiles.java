package dev.thumbs.gateway.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.core.io.support.ResourcePatternResolver;
import org.springframework.util.DigestUtils;

/**
 * Everything that the gateway serves from its jar.
 *
 * @param version a digest of all the files. Pages name assets as {@code /assets/<version>/...}, so that those can be
 *     cached for good
 * @param byPath by their address without the version
 */
record SiteFiles(String version, Map<String, StaticFile> byPath) {

    static final String ASSETS = "/assets/";
    static final String BUTTON = "/thumb-button.js";
    static final String DOCS = "/docs/";
    static final String OPENAPI = "/openapi.yaml";

    private static final String STATIC = "/static/";
    private static final String SWAGGER_UI = "classpath*:META-INF/resources/webjars/swagger-ui/*/";

    static SiteFiles load() throws IOException {
        SortedMap<String, byte[]> contents = read(new PathMatchingResourcePatternResolver());
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        contents.forEach((path, content) -> {
            all.writeBytes(path.getBytes(UTF_8));
            all.writeBytes(DigestUtils.md5Digest(content));
        });
        String version = DigestUtils.md5DigestAsHex(all.toByteArray()).substring(0, 12);
        Map<String, StaticFile> files = new HashMap<>();
        contents.forEach((path, content) -> {
            boolean namesAssets = path.endsWith(".html") || path.equals(BUTTON);
            byte[] served = namesAssets
                    ? new String(content, UTF_8)
                            .replace(ASSETS, ASSETS + version + "/")
                            .getBytes(UTF_8)
                    : content;
            files.put(path.replace("/index.html", "/"), StaticFile.of(path, served));
        });
        return new SiteFiles(version, Map.copyOf(files));
    }

    private static SortedMap<String, byte[]> read(ResourcePatternResolver classpath) throws IOException {
        SortedMap<String, byte[]> contents = new TreeMap<>();
        for (Resource file : classpath.getResources("classpath*:static/**/*.*")) {
            String url = file.getURL().toString();
            contents.put(url.substring(url.lastIndexOf(STATIC) + STATIC.length() - 1), file.getContentAsByteArray());
        }
        for (String name : List.of("swagger-ui-bundle.js", "swagger-ui.css")) {
            contents.put(ASSETS + "docs/" + name, classpath.getResources(SWAGGER_UI + name)[0].getContentAsByteArray());
        }
        Map<String, String> docs = Map.of(
                DOCS + "index.html", "index.html", ASSETS + "docs/start.js", "start.js", OPENAPI, "openapi.yaml");
        for (Map.Entry<String, String> doc : docs.entrySet()) {
            contents.put(
                    doc.getKey(),
                    classpath.getResource("classpath:docs/" + doc.getValue()).getContentAsByteArray());
        }
        return contents;
    }
}
