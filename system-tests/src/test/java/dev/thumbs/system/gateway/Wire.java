package dev.thumbs.system.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicInteger;

/** Sends a request byte for byte, as no HTTP client would, from a loopback address with rate limits of its own. */
record Wire(int port, String address) {

    private static final AtomicInteger ADDRESSES = new AtomicInteger((int) (System.nanoTime() & 0x3fff));

    /** A whole response, as text. */
    record Answer(String text) {

        int status() {
            return Integer.parseInt(text.substring(9, 12));
        }

        Answer expectProblem(int status) {
            assertThat(text)
                    .containsPattern("^HTTP/1.[01] " + status)
                    .containsIgnoringCase("content-type: application/problem+json")
                    .contains("\"status\":" + status, "\"code\":\"");
            return this;
        }

        Answer expectProblem(int status, String code) {
            assertThat(expectProblem(status).text).contains("\"code\":\"" + code + '"');
            return this;
        }
    }

    static Wire to(int port) {
        int next = ADDRESSES.incrementAndGet();
        return new Wire(port, "127.1." + next / 250 + "." + (1 + next % 250));
    }

    static String head(String method, String target, String... headers) {
        StringBuilder head = new StringBuilder(method + " " + target + " HTTP/1.1\r\nHost: localhost\r\n");
        for (String header : headers) {
            head.append(header).append("\r\n");
        }
        return head + "Connection: close\r\n\r\n";
    }

    Answer get(String target, String... headers) {
        return send(head("GET", target, headers));
    }

    Answer post(String target, String json, String... headers) {
        String framing = "\r\nContent-Type: application/json\r\nContent-Length: " + json.length() + "\r\n\r\n";
        return send(head("POST", target, headers).replace("\r\n\r\n", framing) + json);
    }

    Answer send(String request) {
        try (Socket socket = open(request)) {
            return new Answer(new String(socket.getInputStream().readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends the request, and leaves the response to the caller. */
    Socket open(String request) throws IOException {
        return open(new Socket(), request);
    }

    /** The same with a tiny receive buffer, so that what is not read stays with the gateway. */
    Socket openNarrow(String request) throws IOException {
        Socket socket = new Socket();
        socket.setReceiveBufferSize(1024);
        return open(socket, request);
    }

    private Socket open(Socket socket, String request) throws IOException {
        try {
            socket.bind(new InetSocketAddress(address, 0));
        } catch (BindException e) {
            socket.close();
            abort("This system's loopback has no address " + address);
        }
        socket.setSoTimeout(90_000);
        socket.connect(new InetSocketAddress("127.0.0.1", port));
        socket.getOutputStream().write(request.getBytes(UTF_8));
        return socket;
    }
}
