package dev.thumbs.gateway.upstream;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.service.ServiceSettings;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelOption;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import java.io.IOException;
import java.time.Duration;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.ByteBufMono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.client.HttpClientResponse;
import reactor.netty.resources.ConnectionProvider;
import tools.jackson.databind.json.JsonMapper;

/** The gateway's own JSON calls to the services' internal endpoints. Errors are those of {@link Upstream#call}. */
@Component
public final class InternalClient {

    private static final int MAX_CONNECTIONS = 1000;
    private static final int CONNECT_TIMEOUT_MILLIS = 1000;

    /** Shorter than a service's keep-alive, so that no write races with its closing the connection. */
    private static final Duration MAX_IDLE = Duration.ofSeconds(30);

    private final HttpClient http;

    public InternalClient(ServiceSettings settings) {
        ConnectionProvider pool = ConnectionProvider.builder("internal")
                .maxConnections(MAX_CONNECTIONS)
                .maxIdleTime(MAX_IDLE)
                .evictInBackground(MAX_IDLE)
                .disposeInactivePoolsInBackground(MAX_IDLE, MAX_IDLE)
                .lifo()
                .build();
        // Reactor Netty replaces a pooled connection that turns out closed, but only before it has sent a byte.
        this.http = HttpClient.create(pool)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS)
                .headers(headers -> headers.set(Internal.SECRET_HEADER, settings.secret())
                        .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON)
                        .set(HttpHeaderNames.ACCEPT, HttpHeaderValues.APPLICATION_JSON));
    }

    /** Any answer but 200 counts against the instance's breaker. */
    public <T> Mono<T> post(
            Upstream service, String path, Object body, Class<T> answer, boolean repeatable, Duration timeout) {
        byte[] json = JsonMapper.shared().writeValueAsBytes(body);
        return service.call(
                repeatable,
                timeout,
                address -> http.remoteAddress(() -> address)
                        .post()
                        .uri(path)
                        .send(Mono.fromSupplier(() -> Unpooled.wrappedBuffer(json)))
                        .responseSingle(Reply::read)
                        .flatMap(reply -> reply.as(answer)));
    }

    /** For polls. An error status leaves the breaker alone: a service without its database still has its caches. */
    public <T> Mono<T> get(Upstream service, String uri, Class<T> answer, Duration timeout) {
        return fetch(service, uri, timeout).flatMap(reply -> reply.as(answer));
    }

    /** The same, with the answer as it came. */
    public Mono<Reply> fetch(Upstream service, String uri, Duration timeout) {
        return service.call(
                true,
                timeout,
                address -> http.remoteAddress(() -> address).get().uri(uri).responseSingle(Reply::read));
    }

    /** A whole response. */
    public record Reply(int status, HttpHeaders headers, byte[] body) {

        static Mono<Reply> read(HttpClientResponse response, ByteBufMono body) {
            return body.asByteArray()
                    .defaultIfEmpty(new byte[0])
                    .map(bytes -> new Reply(response.status().code(), response.responseHeaders(), bytes));
        }

        <T> Mono<T> as(Class<T> type) {
            return status == 200
                    ? Mono.just(JsonMapper.shared().readValue(body, type))
                    : Mono.error(new IOException("it answered " + status));
        }
    }
}
