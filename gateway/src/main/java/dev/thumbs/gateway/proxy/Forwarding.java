package dev.thumbs.gateway.proxy;

import static org.springframework.cloud.gateway.support.ServerWebExchangeUtils.GATEWAY_REQUEST_URL_ATTR;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.client.Service;
import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.service.ServiceSettings;
import dev.thumbs.gateway.auth.Restrictions;
import dev.thumbs.gateway.clock.DeadlineClock;
import dev.thumbs.gateway.http.Exchanges;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.limits.LiveLimits;
import dev.thumbs.gateway.thumbs.Asks;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Objects;
import java.util.regex.Pattern;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.filter.ReactiveLoadBalancerClientFilter;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * Calls the service of one of our routes through {@link Service#call}, like any other call between services: Spring's
 * Retry filter can't tell a write that never left from one that may have arrived. The secret is added here, at the last
 * step, and on no other route.
 */
@Component
final class Forwarding implements GlobalFilter, Ordered {

    private static final Pattern CHANGES_WHO_MAY_CALL = Pattern.compile("/api/(sessions|users/me|admin/users)(/.*)?");

    private final ServiceClients clients;
    private final LiveLimits limits;
    private final DeadlineClock clock;
    private final Asks asks;
    private final Restrictions restrictions;
    private final String secret;

    Forwarding(
            ServiceClients clients,
            LiveLimits limits,
            DeadlineClock clock,
            Asks asks,
            Restrictions restrictions,
            ServiceSettings settings) {
        this.clients = clients;
        this.limits = limits;
        this.clock = clock;
        this.asks = asks;
        this.restrictions = restrictions;
        this.secret = settings.secret();
    }

    @Override
    public int getOrder() {
        return ReactiveLoadBalancerClientFilter.LOAD_BALANCER_CLIENT_FILTER_ORDER - 1;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        Duration timeout = Routes.timeoutOf(exchange);
        if (timeout == null) {
            return chain.filter(exchange);
        }
        Service service = clients.service(
                exchange.<URI>getRequiredAttribute(GATEWAY_REQUEST_URL_ATTR).getHost());
        if (service.loadBalancer().callsInFlight() >= limits.now().maxProxied()) {
            throw Problems.OVERLOADED;
        }
        ServerWebExchange trusted = exchange.mutate()
                .request(request -> request.header(Internal.SECRET_HEADER, secret))
                .build();
        return forward(trusted, chain, service, timeout, clock).then(Mono.defer(() -> beforeAnswering(exchange)));
    }

    static Mono<Void> forward(
            ServerWebExchange exchange,
            GatewayFilterChain chain,
            Service service,
            Duration timeout,
            InstantSource clock) {
        URI asked = exchange.getRequest().getURI();
        String target = asked.getRawPath() + (asked.getRawQuery() == null ? "" : "?" + asked.getRawQuery());
        long deadline = clock.millis() + timeout.toMillis();
        ServerWebExchange dated = exchange.mutate()
                .request(request -> request.header(Internal.DEADLINE_HEADER, Long.toString(deadline)))
                .build();
        // A broken connection doesn't stop thumb-service, which may write until the deadline. If the caller heard of
        // the failure any sooner, that write could overtake their next one.
        long settledAt = System.nanoTime() + (service.name().equals(Internal.THUMB_SERVICE) ? timeout.toNanos() : 0);
        return service.call(Exchanges.isRead(exchange), timeout, instance -> {
                    ServerWebExchangeUtils.removeAlreadyRouted(dated);
                    URI address = URI.create(instance.getUri() + target); // With its scheme, whatever the client's.
                    dated.getAttributes().put(GATEWAY_REQUEST_URL_ATTR, address);
                    return chain.filter(dated);
                })
                .onErrorResume(failure -> Service.mayHaveArrived(failure)
                        ? Mono.delay(Duration.ofNanos(Math.max(0, settledAt - System.nanoTime())))
                                .then(Mono.error(Problems.OUTCOME_UNKNOWN))
                        : Mono.error(Problems.UNAVAILABLE));
    }

    /** A block, a sign-out or a blog's removal holds on this gateway by the time that its caller hears of it. */
    private Mono<Void> beforeAnswering(ServerWebExchange exchange) {
        HttpStatusCode status = Objects.requireNonNull(exchange.getResponse().getStatusCode());
        String type = String.valueOf(exchange.getResponse().getHeaders().getFirst(HttpHeaders.CONTENT_TYPE));
        if (status.isError() && !type.startsWith(MediaType.APPLICATION_PROBLEM_JSON_VALUE)) {
            throw Problems.ofStatus(status.value()); // Tomcat refuses some requests itself, with an HTML page.
        }
        if (!status.is2xxSuccessful() || Exchanges.isRead(exchange)) {
            return Mono.empty();
        }
        String removedBlog =
                ServerWebExchangeUtils.getUriTemplateVariables(exchange).get("blogId");
        if (removedBlog != null && Exchanges.is(exchange, HttpMethod.DELETE)) {
            return asks.refresh(Ids.parse("The blog id", removedBlog));
        }
        return CHANGES_WHO_MAY_CALL.matcher(Exchanges.path(exchange)).matches() ? restrictions.refresh() : Mono.empty();
    }
}
