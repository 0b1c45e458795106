package dev.thumbs.gateway.proxy;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.service.ServiceSettings;
import dev.thumbs.gateway.auth.Restrictions;
import dev.thumbs.gateway.http.Exchanges;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.thumbs.Asks;
import dev.thumbs.gateway.upstream.ServiceCalls;
import java.time.Duration;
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

/** Calls the service of one of our routes. The secret is added here, at the last step, and on no other route. */
@Component
final class Forwarding implements GlobalFilter, Ordered {

    private static final Pattern CHANGES_WHO_MAY_CALL = Pattern.compile("/api/(sessions|users/me|admin/users)(/.*)?");

    private final ServiceCalls calls;
    private final Asks asks;
    private final Restrictions restrictions;
    private final String secret;

    Forwarding(ServiceCalls calls, Asks asks, Restrictions restrictions, ServiceSettings settings) {
        this.calls = calls;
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
        ServerWebExchange trusted = exchange.mutate()
                .request(request -> request.header(Internal.SECRET_HEADER, secret))
                .build();
        return calls.within(timeout).filter(trusted, chain).then(Mono.defer(() -> beforeAnswering(exchange)));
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
