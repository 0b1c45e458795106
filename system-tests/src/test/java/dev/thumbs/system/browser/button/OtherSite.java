package dev.thumbs.system.browser.button;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A site on another loopback origin that embeds the button, under the strictest policy that the docs promise. */
final class OtherSite implements AutoCloseable {

    /** An answer other than 200, thrown by what {@link #serve} is given. */
    static final class Status extends RuntimeException {

        private static final long serialVersionUID = 1;

        private final int code;

        Status(int code) {
            this.code = code;
        }
    }

    private final HttpServer server;
    private final String policy;
    private final Map<String, Supplier<String>> files = new ConcurrentHashMap<>();

    OtherSite(String gateway) throws IOException {
        policy = "default-src 'none'; script-src 'self' %s; connect-src 'self' %s;".formatted(gateway, gateway)
                + " img-src 'self'; style-src 'self'; require-trusted-types-for 'script'";
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    void serve(String path, Supplier<String> content) {
        files.put(path, content);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String type = path.endsWith(".js") ? "javascript" : path.endsWith(".css") ? "css" : "html";
        exchange.getResponseHeaders().set("Content-Type", "text/" + type + "; charset=utf-8");
        exchange.getResponseHeaders().set("Content-Security-Policy", policy);
        try {
            byte[] body = files.getOrDefault(path, () -> "").get().getBytes(UTF_8);
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(body);
        } catch (Status status) {
            exchange.sendResponseHeaders(status.code, -1);
        } finally {
            exchange.close();
        }
    }
}
