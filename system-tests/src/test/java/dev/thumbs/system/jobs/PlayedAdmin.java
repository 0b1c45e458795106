package dev.thumbs.system.jobs;

import static dev.thumbs.system.harness.Site.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.thumbs.system.harness.Client;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The admin's side of XXL-Job's wire protocol, on loopback. */
final class PlayedAdmin implements AutoCloseable {

    static final String TOKEN_HEADER = "XXL-JOB-ACCESS-TOKEN";

    final Set<String> executors = ConcurrentHashMap.newKeySet();
    final AtomicInteger refusedResults = new AtomicInteger();
    volatile boolean refusing;

    private final String token;
    private final HttpServer server;
    private final Map<Long, JsonNode> results = new ConcurrentHashMap<>();
    private final long triggeredAt = System.currentTimeMillis();
    private final AtomicLong logIds = new AtomicLong(triggeredAt);

    PlayedAdmin(String token) throws IOException {
        this.token = token;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/admin/api/", this::answer);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/admin";
    }

    /** A trigger as the admin builds it, for the caller to adjust. */
    Map<String, Object> trigger(String handler, String param, int shard, int shards) {
        return new HashMap<>(Map.of(
                "jobId", Math.abs(handler.hashCode() % 1000),
                "executorHandler", handler,
                "executorParams", param,
                "executorBlockStrategy", "SERIAL_EXECUTION",
                "logId", logIds.incrementAndGet(),
                "logDateTime", triggeredAt,
                "glueType", "BEAN",
                "broadcastIndex", shard,
                "broadcastTotal", shards));
    }

    JsonNode call(String executor, String operation, Object body) {
        return Client.of(executor)
                .withHeader(TOKEN_HEADER, token)
                .post(operation, body)
                .expect(200)
                .json();
    }

    boolean hasResult(Map<String, Object> trigger) {
        return results.containsKey((Long) trigger.get("logId"));
    }

    JsonNode awaitResult(Map<String, Object> trigger) {
        return await().until(() -> results.get((Long) trigger.get("logId")), Objects::nonNull);
    }

    String log(String executor, Map<String, Object> trigger) {
        Map<String, Object> request =
                Map.of("logDateTim", triggeredAt, "logId", trigger.get("logId"), "fromLineNum", 1);
        return call(executor, "log", request).at("/data/logContent").asString();
    }

    private void answer(HttpExchange exchange) throws IOException {
        JsonNode body = JsonMapper.shared().readTree(exchange.getRequestBody());
        boolean accepted = token.equals(exchange.getRequestHeaders().getFirst(TOKEN_HEADER))
                && accept(exchange.getRequestURI().getPath().substring("/admin/api/".length()), body);
        byte[] answer = ("{\"code\":" + (accepted ? 200 : 500) + "}").getBytes(UTF_8);
        exchange.sendResponseHeaders(200, answer.length);
        exchange.getResponseBody().write(answer);
        exchange.close();
    }

    private boolean accept(String operation, JsonNode body) {
        if (operation.equals("callback")) {
            if (refusing) {
                refusedResults.incrementAndGet();
                return false;
            }
            body.forEach(result -> results.put(result.get("logId").asLong(), result));
            return true;
        }
        if (!body.get("registryGroup").asString().equals("EXECUTOR")
                || !body.get("registryKey").asString().equals("thumbs-executor")) {
            return false;
        }
        String address = body.get("registryValue").asString();
        if (operation.equals("registryRemove")) {
            executors.remove(address);
        } else {
            executors.add(address);
        }
        return true;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
