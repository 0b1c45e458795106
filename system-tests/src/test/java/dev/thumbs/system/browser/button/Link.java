package dev.thumbs.system.browser.button;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;

/** The network between any browser and the gateway: a proxy that delays, holds back or fails chosen requests. */
final class Link implements AutoCloseable {

    static final String READ = "GET /api/thumbs\\?.*";
    static final String STREAM = "GET /api/thumbs/stream.*";
    static final String WRITE = "(PUT|DELETE) .*";
    static final String WRITE_PREFLIGHT = "OPTIONS .*/thumb";

    private static final Set<String> PER_HOP = Set.of("connection", "content-length", "host", "transfer-encoding");

    private final String gateway;
    private final Duration latency;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private final List<Mishap> mishaps = new CopyOnWriteArrayList<>();
    private final List<String> answered = new CopyOnWriteArrayList<>();
    private final Set<String> expired = ConcurrentHashMap.newKeySet();
    private final Set<InputStream> flowing = ConcurrentHashMap.newKeySet();

    Link(String gateway, Duration latency) throws IOException {
        this.gateway = gateway;
        this.latency = latency;
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                relay(exchange);
            } catch (InterruptedException closing) {
                Thread.currentThread().interrupt();
            }
        });
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    /** The next request that matches reaches the gateway, but its answer waits for {@link Mishap#release}. */
    Mishap holdAnswer(String pattern) {
        return plan(pattern, false);
    }

    /** The next request that matches gets a proxy's 502, and never reaches the gateway. */
    Mishap failOnce(String pattern) {
        return plan(pattern, true);
    }

    /** From now on the gateway refuses this token, as if it had expired: its signature is spoilt on the way. */
    void expire(String token) {
        expired.add("Bearer " + token);
    }

    /** The answers under way stay open, but nothing more of them arrives. */
    void goSilent() {
        flowing.clear();
    }

    /** The gateway's answers to matching requests, each like {@code 200 GET /api/thumbs?blogIds=1}. */
    List<String> answers(String pattern) {
        return answered.stream().filter(each -> each.matches("\\d+ " + pattern)).toList();
    }

    void reset() {
        mishaps.forEach(Mishap::release);
        mishaps.clear();
        answered.clear();
        expired.clear();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private Mishap plan(String pattern, boolean fails) {
        Mishap mishap = new Mishap(pattern, fails, new AtomicBoolean(), new CountDownLatch(1), new CountDownLatch(1));
        mishaps.add(mishap);
        return mishap;
    }

    private void relay(HttpExchange exchange) throws IOException, InterruptedException {
        String line = exchange.getRequestMethod() + " " + exchange.getRequestURI();
        Mishap mishap = mishaps.stream()
                .filter(each -> line.matches(each.pattern) && !each.taken.getAndSet(true))
                .findFirst()
                .orElse(null);
        Thread.sleep(latency.toMillis());
        if (mishap != null && mishap.fails) {
            mishap.happened.countDown();
            exchange.sendResponseHeaders(502, -1);
            return;
        }
        HttpResponse<InputStream> response = client.send(copy(exchange), HttpResponse.BodyHandlers.ofInputStream());
        try (InputStream body = response.body()) {
            answered.add(response.statusCode() + " " + line);
            if (mishap != null) {
                mishap.happened.countDown();
                mishap.released.await();
            }
            response.headers().map().forEach((name, values) -> {
                if (!PER_HOP.contains(name)) {
                    exchange.getResponseHeaders().put(name, values);
                }
            });
            boolean empty = response.statusCode() == 204 || response.statusCode() == 304;
            flowing.add(body);
            exchange.sendResponseHeaders(response.statusCode(), empty ? -1 : 0);
            byte[] buffer = new byte[8192];
            for (int length = body.read(buffer); length >= 0; length = body.read(buffer)) {
                if (flowing.contains(body)) {
                    exchange.getResponseBody().write(buffer, 0, length);
                    exchange.getResponseBody().flush();
                }
            }
        }
    }

    private HttpRequest copy(HttpExchange exchange) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(gateway + exchange.getRequestURI()))
                .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.noBody());
        exchange.getRequestHeaders().forEach((name, values) -> {
            if (!PER_HOP.contains(name.toLowerCase(Locale.ROOT))) {
                values.forEach(value -> request.header(name, expired.contains(value) ? value + "AAAA" : value));
            }
        });
        return request.build();
    }

    record Mishap(
            String pattern, boolean fails, AtomicBoolean taken, CountDownLatch happened, CountDownLatch released) {

        void await() {
            Site.await().alias(pattern).until(() -> happened.getCount() == 0);
        }

        void release() {
            released.countDown();
        }
    }
}
