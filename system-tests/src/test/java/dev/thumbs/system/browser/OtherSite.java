package dev.thumbs.system.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A site on another loopback origin that embeds the button, under the strictest policy that the docs promise. */
final class OtherSite implements AutoCloseable {

    private final HttpServer server;
    private final Map<String, Supplier<String>> files = new ConcurrentHashMap<>();

    OtherSite(String gateway) throws IOException {
        String policy = "default-src 'none'; script-src 'self' %s; connect-src 'self' %s; img-src 'self';"
                        .formatted(gateway, gateway)
                + " require-trusted-types-for 'script'";
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                String path = exchange.getRequestURI().getPath();
                byte[] body = files.getOrDefault(path, () -> "").get().getBytes(UTF_8);
                exchange.getResponseHeaders()
                        .set("Content-Type", path.endsWith(".js") ? "text/javascript" : "text/html");
                exchange.getResponseHeaders().set("Content-Security-Policy", policy);
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    void serve(String path, Supplier<String> content) {
        files.put(path, content);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
