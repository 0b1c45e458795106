package dev.thumbs.gateway.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.client.LeastBusyLoadBalancer;
import dev.thumbs.common.client.Service;
import dev.thumbs.common.model.Problem;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.cloud.client.DefaultServiceInstance;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.loadbalancer.support.ServiceInstanceListSuppliers;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import org.springframework.mock.web.server.MockServerWebExchange;
import reactor.core.publisher.Mono;

class ForwardingTest {

    @Test
    void statesWhoseConnectionBrokeAreUnknownOnlyOnceTheyCanNoLongerBeSet() {
        List<Long> deadlines = new ArrayList<>();
        GatewayFilterChain breaks = exchange -> {
            deadlines.add(Long.valueOf(exchange.getRequest().getHeaders().getFirst(Internal.DEADLINE_HEADER)));
            return Mono.error(new IOException("Connection reset"));
        };
        var instances = ServiceInstanceListSuppliers.from(Internal.THUMB_SERVICE, instance(1), instance(2));
        var bulkWrite = MockServerWebExchange.from(MockServerHttpRequest.post("/api/admin/thumbs"));

        try (var loadBalancer = new LeastBusyLoadBalancer(instances, instance -> Mono.never())) {
            Service service = new Service(Internal.THUMB_SERVICE, loadBalancer);
            Problem refusal = catchThrowableOfType(
                    Problem.class,
                    () -> Forwarding.forward(bulkWrite, breaks, service, Duration.ofSeconds(2), Clock.systemUTC())
                            .block());

            assertThat(refusal.code()).isEqualTo("outcome_unknown");
        }
        assertThat(deadlines).hasSize(1);
        assertThat(System.currentTimeMillis()).isGreaterThanOrEqualTo(deadlines.get(0) - 1);
    }

    private static DefaultServiceInstance instance(int port) {
        return new DefaultServiceInstance("at " + port, Internal.THUMB_SERVICE, "127.0.0.1", port, false);
    }
}
