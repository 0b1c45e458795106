package dev.thumbs.system.gateway;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Another party's HTTP server, on loopback. It answers with the target and headers that it got, and keeps the bodies. */
final class StandIn implements AutoCloseable {

    private final List<String> bodies = new CopyOnWriteArrayList<>();
    private final HttpServer server;

    StandIn() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            bodies.add(new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1));
            byte[] echo = (exchange.getRequestURI() + " "
                            + exchange.getRequestHeaders().entrySet())
                    .getBytes(UTF_8);
            boolean traces = exchange.getRequestURI().getPath().equals("/v1/traces");
            exchange.sendResponseHeaders(200, traces ? -1 : echo.length);
            exchange.getResponseBody().write(traces ? new byte[0] : echo);
            exchange.close();
        });
        server.start();
    }

    String address() {
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    /** All request bodies so far, one character for each byte. */
    String received() {
        return String.join("\n", bodies);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
