package dev.thumbs.gateway.chain;

import dev.thumbs.gateway.http.Exchanges;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;

/** Times requests until their answer begins. Nothing that a caller chooses becomes a label. */
@Component
final class RequestMetrics {

    private static final Duration[] BUCKETS = LongStream.of(1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private record Labels(String route, int status) {}

    private final Map<Labels, Timer> timers = new ConcurrentHashMap<>();
    private final MeterRegistry meters;
    private final BatchedRoutes batched;

    RequestMetrics(MeterRegistry meters, BatchedRoutes batched) {
        this.meters = meters;
        this.batched = batched;
    }

    void record(ServerWebExchange exchange, long nanos) {
        HttpStatusCode status =
                Objects.requireNonNullElse(exchange.getResponse().getStatusCode(), HttpStatus.OK);
        timers.computeIfAbsent(
                        new Labels(route(exchange), status.value()),
                        labels -> Timer.builder("thumbs.gateway.requests")
                                .tags("route", labels.route(), "status", Integer.toString(labels.status()))
                                .serviceLevelObjectives(BUCKETS)
                                .register(meters))
                .record(nanos, TimeUnit.NANOSECONDS);
    }

    private String route(ServerWebExchange exchange) {
        Route route = exchange.getAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
        String id = route != null ? route.getId() : batched.idOf(exchange);
        return id != null ? id : Exchanges.isApi(exchange) ? "api" : "site";
    }
}
