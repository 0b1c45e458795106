package dev.thumbs.gateway.site;

import dev.thumbs.gateway.http.Exchanges;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.config.ResourceHandlerRegistration;
import org.springframework.web.reactive.config.ResourceHandlerRegistry;
import org.springframework.web.reactive.config.WebFluxConfigurer;
import org.springframework.web.reactive.resource.ResourceResolver;
import org.springframework.web.reactive.resource.ResourceResolverChain;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Gives Spring's resource handler the {@link SiteFiles}. A path is only ever a key into a map, never a file name. */
@Component
final class StaticFiles implements WebFluxConfigurer, ResourceResolver {

    private static final Pattern VERSIONED = Pattern.compile(SiteFiles.ASSETS + "([^/]+)/(.+)");
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self';"
            + " img-src 'self' data:; connect-src 'self'; font-src 'self'; manifest-src 'self';"
            + " base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    /** Swagger UI styles some elements inline. */
    private static final String DOCS_POLICY = POLICY.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'");

    private final SiteFiles files;

    StaticFiles() throws IOException {
        this.files = new SiteFiles();
    }

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        ResourceHandlerRegistration handler = registry.addResourceHandler("/", "/**")
                .setUseLastModified(false)
                .setEtagGenerator(file -> "W/\"" + files.version() + '"');
        handler.setMediaTypes(Map.of(
                "html", MediaType.valueOf("text/html;charset=utf-8"),
                "css", MediaType.valueOf("text/css;charset=utf-8"),
                "js", MediaType.valueOf("text/javascript;charset=utf-8"),
                "yaml", MediaType.APPLICATION_YAML));
        handler.resourceChain(false).addResolver(this);
    }

    @Override
    public Mono<Resource> resolveResource(
            @Nullable ServerWebExchange exchange,
            String within,
            List<? extends Resource> unused,
            ResourceResolverChain chain) {
        String path = Exchanges.path(Objects.requireNonNull(exchange)).replaceFirst("^(/docs)/?$|^/$", "$1/index.html");
        String caching = path.equals(SiteFiles.BUTTON) ? "public, max-age=3600" : "no-cache";
        Matcher versioned = VERSIONED.matcher(path);
        if (versioned.matches()) {
            // During an upgrade a page may ask for another version. It gets this one, but must not keep it.
            caching = versioned.group(1).equals(files.version()) ? "public, max-age=31536000, immutable" : "no-store";
            path = SiteFiles.ASSETS + versioned.group(2);
        }
        SiteFiles.File file = files.find(path);
        if (file == null) {
            return Mono.empty();
        }
        HttpHeaders headers = exchange.getResponse().getHeaders();
        headers.setCacheControl(caching);
        headers.set("Content-Security-Policy", path.startsWith("/docs/") ? DOCS_POLICY : POLICY);
        headers.set("X-Content-Type-Options", "nosniff");
        headers.set("Referrer-Policy", "no-referrer");
        headers.setAccessControlAllowOrigin("*"); // The files are public, and other sites load the button's modules.
        headers.add(HttpHeaders.VARY, HttpHeaders.ACCEPT_ENCODING);
        if (Exchanges.isRead(exchange)
                && exchange.getRequest()
                        .getHeaders()
                        .getValuesAsList(HttpHeaders.ACCEPT_ENCODING)
                        .contains("gzip")) {
            headers.set(HttpHeaders.CONTENT_ENCODING, "gzip");
            return Mono.just(file.gzipped());
        }
        return Mono.just(file.plain());
    }

    @Override
    public Mono<String> resolveUrlPath(String path, List<? extends Resource> unused, ResourceResolverChain chain) {
        return Mono.empty();
    }
}
