package dev.thumbs.system.checker;

import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import reactor.core.publisher.Mono;
import reactor.netty.ByteBufMono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A non-blocking client of the gateway on one thread. It never repeats a request by itself. */
public final class Wire implements AutoCloseable {

    /** What came back. The status is {@link #NONE} if the connection failed. */
    public record Answer(int status, String body) {

        static final int NONE = 0;

        public JsonNode json() {
            return JsonMapper.shared().readTree(body);
        }

        public boolean isSuccess() {
            return status / 100 == 2;
        }

        public boolean isInDoubt() {
            return status == NONE || status >= 500;
        }

        /** The status, followed by the problem's code if there is one. */
        public String label() {
            return status < 400 || !body.startsWith("{")
                    ? String.valueOf(status)
                    : status + " " + json().path("code").asString("");
        }
    }

    private final LoopResources loop = LoopResources.create("checker", 1, true);
    private final ConnectionProvider connections = ConnectionProvider.builder("checker")
            .maxConnections(1024)
            .pendingAcquireMaxCount(-1)
            .maxIdleTime(Duration.ofSeconds(10))
            .build();
    private final HttpClient http;

    public Wire(String url) {
        http = HttpClient.create(connections)
                .runOn(loop)
                .baseUrl(url)
                .disableRetry(true)
                .responseTimeout(Duration.ofSeconds(60));
    }

    Mono<Answer> send(HttpMethod method, String path, String token) {
        return send(method, path, token, "");
    }

    public Mono<Answer> send(HttpMethod method, String path, String token, String json) {
        HttpClient.RequestSender request = http.headers(headers -> headers.set("Authorization", "Bearer " + token))
                .request(method)
                .uri(path);
        return (json.isEmpty() ? request : request.send(ByteBufMono.fromString(Mono.just(json))))
                .responseSingle((response, body) -> body.asString()
                        .defaultIfEmpty("")
                        .map(text -> new Answer(response.status().code(), text)))
                .onErrorResume(failure -> Mono.just(new Answer(Answer.NONE, failure.toString())));
    }

    void later(Duration pause, Runnable task) {
        Object unused = loop.onClient(true).schedule(task, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        connections.disposeLater().block();
        loop.disposeLater(Duration.ZERO, Duration.ofSeconds(5)).block();
    }
}
