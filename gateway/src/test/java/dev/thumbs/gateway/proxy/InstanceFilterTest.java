package dev.thumbs.gateway.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.springframework.cloud.gateway.support.ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.upstream.Upstream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import org.springframework.mock.web.server.MockServerWebExchange;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

class InstanceFilterTest {

    private final HttpHeaders sent = new HttpHeaders();

    @Test
    void statesWhoseConnectionBrokeAreUnknownOnlyOnceTheyCanNoLongerBeSet() {
        Upstream service = new Upstream(UUID.randomUUID().toString(), Schedulers.parallel());
        service.update(Set.of(new InetSocketAddress(InetAddress.getLoopbackAddress(), 1)));
        GatewayFilterChain breaks = exchange -> Mono.error(new IOException("Connection reset"));

        Problem refusal = catchThrowableOfType(
                Problem.class,
                () -> InstanceFilter.forward(bulkWrite(), breaks, service, Clock.systemUTC())
                        .block());

        assertThat(refusal.code()).isEqualTo("outcome_unknown");
        assertThat(System.currentTimeMillis())
                .isGreaterThanOrEqualTo(Long.parseLong(sent.getFirst(Internal.DEADLINE_HEADER)));
    }

    private ServerWebExchange bulkWrite() {
        ServerWebExchange exchange = MockServerWebExchange.from(MockServerHttpRequest.post("/api/admin/thumbs"));
        Route route = Route.async()
                .id("bulk")
                .uri("lb://" + Internal.THUMB_SERVICE)
                .predicate(any -> true)
                .metadata(Routes.TIMEOUT, Duration.ofSeconds(4))
                .build();
        exchange.getAttributes().put(GATEWAY_ROUTE_ATTR, route);
        return exchange.mutate()
                .request(new ServerHttpRequestDecorator(exchange.getRequest()) {
                    @Override
                    public HttpHeaders getHeaders() {
                        return sent;
                    }
                })
                .build();
    }
}
