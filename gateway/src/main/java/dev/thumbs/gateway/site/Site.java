package dev.thumbs.gateway.site;

import dev.thumbs.gateway.http.Exchange;
import dev.thumbs.gateway.http.Problems;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.io.IOException;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Serves the files outside {@code /api}. A path is only ever a key into a map, never a file name. */
@Component
public final class Site {

    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self';"
            + " img-src 'self' data:; connect-src 'self'; font-src 'self'; manifest-src 'self';"
            + " base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    /** Swagger UI styles some elements inline. */
    private static final String DOCS_POLICY = POLICY.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'");

    private final SiteFiles files;

    Site() throws IOException {
        this.files = SiteFiles.load();
    }

    public Mono<Void> serve(Exchange exchange) {
        String path = exchange.path();
        String caching = path.equals(SiteFiles.BUTTON) ? "public, max-age=3600" : "no-cache";
        int versionEnd = path.startsWith(SiteFiles.ASSETS) ? path.indexOf('/', SiteFiles.ASSETS.length()) : -1;
        if (versionEnd > 0) {
            // During an upgrade a page may ask for another version. It gets this one, but must not keep it.
            boolean current =
                    path.substring(SiteFiles.ASSETS.length(), versionEnd).equals(files.version());
            caching = current ? "public, max-age=31536000, immutable" : "no-store";
            path = SiteFiles.ASSETS + path.substring(versionEnd + 1);
        } else if (path.equals("/index.html") || path.equals("/docs")) {
            path = path.equals("/docs") ? SiteFiles.DOCS : "/";
        }
        StaticFile file = files.byPath().get(path);
        if (file == null) {
            throw Problems.NOT_FOUND;
        }
        if (!exchange.isRead()) {
            throw exchange.onlyAllows("GET, HEAD");
        }
        exchange.setHeader(HttpHeaderNames.CACHE_CONTROL, caching);
        exchange.setHeader(HttpHeaderNames.CONTENT_SECURITY_POLICY, path.equals(SiteFiles.DOCS) ? DOCS_POLICY : POLICY);
        exchange.setHeader("X-Content-Type-Options", "nosniff");
        exchange.setHeader("Referrer-Policy", "no-referrer");
        // The files are public, and other sites load the button's modules, which takes CORS.
        exchange.setHeader(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, "*");
        return file.send(exchange);
    }
}
