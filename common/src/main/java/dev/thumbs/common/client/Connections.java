package dev.thumbs.common.client;

import io.netty.channel.ChannelOption;
import io.netty.resolver.DefaultAddressResolverGroup;
import java.time.Duration;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;

/** The pool of connections to other services. */
public final class Connections implements AutoCloseable {

    private static final int MAX_CONNECTIONS = 1000;
    private static final int CONNECT_TIMEOUT_MILLIS = 1000;
    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(1);

    /** Shorter than a service's keep-alive, so that no write races with its closing the connection. */
    private static final Duration MAX_IDLE = Duration.ofSeconds(30);

    private final ConnectionProvider pool = ConnectionProvider.builder("services")
            .maxConnections(MAX_CONNECTIONS)
            .maxIdleTime(MAX_IDLE)
            .evictInBackground(MAX_IDLE)
            .disposeInactivePoolsInBackground(MAX_IDLE, MAX_IDLE)
            .lifo()
            .build();

    /**
     * Reactor Netty replaces a pooled connection that turns out closed, but only before it has sent a byte. Nacos
     * lists IP addresses, so Netty's DNS client, which keeps a UDP socket open on every interface, is not needed.
     */
    private final HttpClient http = HttpClient.create(pool)
            .resolver(DefaultAddressResolverGroup.INSTANCE)
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS);

    public WebClient.Builder webClient() {
        return WebClient.builder().clientConnector(new ReactorClientHttpConnector(http));
    }

    /** Any answer will do. This request has no secret, so a service that is running refuses it at once. */
    public Mono<?> probe(ServiceInstance instance) {
        return http.head().uri(instance.getUri() + "/").response().timeout(PROBE_TIMEOUT);
    }

    @Override
    public void close() {
        pool.dispose();
    }
}
