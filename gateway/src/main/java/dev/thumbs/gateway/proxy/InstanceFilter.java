package dev.thumbs.gateway.proxy;

import static org.springframework.cloud.gateway.support.ServerWebExchangeUtils.GATEWAY_REQUEST_URL_ATTR;
import static org.springframework.cloud.gateway.support.ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.limits.LiveLimits;
import dev.thumbs.gateway.upstream.Upstream;
import dev.thumbs.gateway.upstream.Upstreams;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.filter.RouteToRequestUrlFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Resolves a route's {@code lb://} address through {@link Upstream}, as the batched calls do. */
@Component
final class InstanceFilter implements GlobalFilter, Ordered {

    private final Upstreams upstreams;
    private final LiveLimits limits;
    private final Clock clock;

    InstanceFilter(Upstreams upstreams, LiveLimits limits, Clock clock) {
        this.clock = clock;
        this.upstreams = upstreams;
        this.limits = limits;
    }

    @Override
    public int getOrder() {
        return RouteToRequestUrlFilter.ROUTE_TO_URL_FILTER_ORDER + 1;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        Route route = exchange.getRequiredAttribute(GATEWAY_ROUTE_ATTR);
        Upstream service = upstreams.named(route.getUri().getHost());
        if (service.calls() >= limits.now().maxProxied()) {
            return Mono.error(Problems.OVERLOADED);
        }
        return forward(exchange, chain, service, clock);
    }

    static Mono<Void> forward(ServerWebExchange exchange, GatewayFilterChain chain, Upstream service, Clock clock) {
        Route route = exchange.getRequiredAttribute(GATEWAY_ROUTE_ATTR);
        HttpMethod method = exchange.getRequest().getMethod();
        boolean read = method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD);
        Duration timeout = (Duration) Objects.requireNonNull(route.getMetadata().get(Routes.TIMEOUT));
        long deadline = clock.millis() + timeout.toMillis();
        exchange.getRequest().getHeaders().set(Internal.DEADLINE_HEADER, Long.toString(deadline));
        return service.call(read, timeout, address -> {
                    ServerWebExchangeUtils.removeAlreadyRouted(exchange);
                    exchange.getAttributes().put(GATEWAY_REQUEST_URL_ATTR, at(address, exchange));
                    return chain.filter(exchange);
                })
                .onErrorResume(
                        error -> !(error instanceof Problem),
                        error -> read
                                ? Mono.error(Problems.UNAVAILABLE)
                                : outcomeUnknown(route, deadline - clock.millis()))
                .then(Mono.fromRunnable(() -> requireProblemDocument(exchange.getResponse())));
    }

    /**
     * A broken connection doesn't stop thumb-service, which may set states until the deadline. Said any sooner, they
     * could overtake the caller's next request.
     */
    private static Mono<Void> outcomeUnknown(Route route, long millisToDeadline) {
        boolean setsThumbs = Internal.THUMB_SERVICE.equals(route.getUri().getHost());
        Duration doubt = Duration.ofMillis(setsThumbs ? Math.max(0, millisToDeadline) : 0);
        return Mono.delay(doubt).then(Mono.error(Problems.OUTCOME_UNKNOWN));
    }

    private static URI at(InetSocketAddress address, ServerWebExchange exchange) {
        URI asked = exchange.getRequest().getURI();
        String query = asked.getRawQuery() == null ? "" : "?" + asked.getRawQuery();
        return URI.create("http://" + NetUtil.toSocketAddressString(address) + asked.getRawPath() + query);
    }

    /** Tomcat refuses some requests itself, with an HTML page. */
    private static void requireProblemDocument(ServerHttpResponse response) {
        HttpStatusCode status = response.getStatusCode();
        String type = String.valueOf(response.getHeaders().getFirst(HttpHeaders.CONTENT_TYPE));
        if (status != null && status.isError() && !type.startsWith(Problems.CONTENT_TYPE)) {
            throw Problems.ofStatus(status.value());
        }
    }
}
