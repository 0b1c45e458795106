package dev.thumbs.gateway.upstream;

import static org.springframework.cloud.gateway.support.ServerWebExchangeUtils.GATEWAY_REQUEST_URL_ATTR;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.client.Service;
import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.gateway.clock.DeadlineClock;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.limits.LiveLimits;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import org.springframework.cloud.client.loadbalancer.LoadBalancerUriTools;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.OrderedGatewayFilter;
import org.springframework.cloud.gateway.filter.ReactiveLoadBalancerClientFilter;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * Resolves the {@code lb://} address of one of the platform's own routes through {@link Service#call}, like any other
 * call between services. Spring's Retry filter can't tell a write that never left from one that may have arrived.
 */
@Component
public final class ServiceCalls {

    private final ServiceClients clients;
    private final LiveLimits limits;
    private final InstantSource clock;

    ServiceCalls(ServiceClients clients, LiveLimits limits, DeadlineClock clock) {
        this.clients = clients;
        this.limits = limits;
        this.clock = clock;
    }

    /** The request's body must be one that can be read again, for another instance. */
    public GatewayFilter within(Duration timeout) {
        GatewayFilter filter = (exchange, chain) -> {
            Service service = clients.service(
                    exchange.<URI>getRequiredAttribute(GATEWAY_REQUEST_URL_ATTR).getHost());
            return service.loadBalancer().callsInFlight() >= limits.now().maxProxied()
                    ? Mono.error(Problems.OVERLOADED)
                    : forward(exchange, chain, service, timeout, clock);
        };
        return new OrderedGatewayFilter(filter, ReactiveLoadBalancerClientFilter.LOAD_BALANCER_CLIENT_FILTER_ORDER - 1);
    }

    static Mono<Void> forward(
            ServerWebExchange exchange,
            GatewayFilterChain chain,
            Service service,
            Duration timeout,
            InstantSource clock) {
        HttpMethod method = exchange.getRequest().getMethod();
        long deadline = clock.millis() + timeout.toMillis();
        ServerWebExchange dated = exchange.mutate()
                .request(request -> request.header(Internal.DEADLINE_HEADER, Long.toString(deadline)))
                .build();
        // A broken connection doesn't stop thumb-service, which may write until the deadline. If the caller heard of
        // the failure any sooner, that write could overtake their next one.
        long settledAt = System.nanoTime() + (service.name().equals(Internal.THUMB_SERVICE) ? timeout.toNanos() : 0);
        return service.call(method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD), timeout, instance -> {
                    ServerWebExchangeUtils.removeAlreadyRouted(dated);
                    URI address = LoadBalancerUriTools.reconstructURI(
                            instance, dated.getRequest().getURI());
                    dated.getAttributes().put(GATEWAY_REQUEST_URL_ATTR, address);
                    return chain.filter(dated);
                })
                .onErrorResume(failure -> Service.mayHaveArrived(failure)
                        ? Mono.delay(Duration.ofNanos(Math.max(0, settledAt - System.nanoTime())))
                                .then(Mono.error(Problems.OUTCOME_UNKNOWN))
                        : Mono.error(Problems.UNAVAILABLE));
    }
}
