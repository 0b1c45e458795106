package dev.thumbs.gateway.chain;

import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.auth.Restrictions;
import dev.thumbs.gateway.auth.Tokens;
import dev.thumbs.gateway.http.Exchanges;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.limits.RateLimits;
import java.net.URI;
import java.security.Principal;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/**
 * Reads the token. A request with a bad one goes on as anonymous, since it may be meant for a site's own route with a
 * login of its own. Our routes refuse it in {@link #admit}.
 */
@Component
@Order(-200)
public final class IdentityFilter implements WebFilter {

    private static final String REFUSAL = "thumbs.token-refusal";

    private final Tokens tokens;
    private final Restrictions restrictions;
    private final RateLimits rates;

    IdentityFilter(Tokens tokens, Restrictions restrictions, RateLimits rates) {
        this.tokens = tokens;
        this.restrictions = restrictions;
        this.rates = rates;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        String authorization = exchange.getRequest().getHeaders().getFirst(HttpHeaders.AUTHORIZATION);
        if (authorization == null || !exchange.getAttributes().containsKey(Exchanges.CLIENT)) {
            return chain.filter(exchange); // Actuator's port has no clients.
        }
        try {
            Caller known = tokens.known(authorization);
            if (known != null) {
                return chain.filter(signedIn(exchange, known));
            }
            return rates.verifying(Exchanges.client(exchange), () -> tokens.verify(authorization))
                    .map(caller -> signedIn(exchange, caller))
                    .onErrorResume(Problem.class, refusal -> Mono.just(refused(exchange, refusal)))
                    .flatMap(chain::filter);
        } catch (Problem refusal) {
            return chain.filter(refused(exchange, refusal));
        }
    }

    /** Throws unless the request may go on to one of the platform's own routes. */
    public void admit(ServerWebExchange exchange) {
        URI uri = exchange.getRequest().getURI();
        if (!Problems.isPlain(uri.getRawPath())) {
            throw Problems.INVALID_PATH;
        }
        String query = uri.getRawQuery();
        if (uri.getRawFragment() != null || (query != null && query.chars().anyMatch(c -> c > '~'))) {
            throw Problems.INVALID_QUERY;
        }
        if (exchange.getAttribute(REFUSAL) instanceof Problem refusal) {
            throw refusal;
        }
        Caller caller = Exchanges.caller(exchange);
        restrictions.check(caller, exchange.getRequest().getMethod(), uri.getRawPath());
        if (uri.getRawPath().startsWith("/api/admin/")) {
            caller.requireAdmin();
        }
    }

    private ServerWebExchange signedIn(ServerWebExchange exchange, Caller caller) {
        restrictions.check(caller, HttpMethod.GET, Exchanges.path(exchange)); // Who may not even read is nobody.
        exchange.getAttributes().put(Exchanges.CALLER, caller);
        Principal user = () -> Long.toString(caller.userId());
        return exchange.mutate().principal(Mono.just(user)).build();
    }

    private static ServerWebExchange refused(ServerWebExchange exchange, Problem refusal) {
        exchange.getAttributes().put(REFUSAL, refusal);
        return exchange;
    }
}
