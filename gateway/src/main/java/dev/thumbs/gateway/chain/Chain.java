package dev.thumbs.gateway.chain;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Exchanges;
import io.micrometer.observation.ObservationPredicate;
import java.time.Duration;
import java.util.List;
import org.springframework.boot.webflux.autoconfigure.WebHttpHandlerBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.cors.reactive.CorsUtils;
import org.springframework.web.cors.reactive.CorsWebFilter;
import org.springframework.web.server.WebFilter;
import reactor.core.publisher.Mono;

/**
 * The order of the WebFilters: {@link Arrival}, CORS (-300), {@link IdentityFilter} (-200), the rate limits (-100), a
 * site's own, and {@link BatchedRoutes}. What is not answered by then goes to Spring Cloud Gateway's routes, and then
 * to the static files.
 */
@Configuration(proxyBeanMethods = false)
class Chain {

    private static final Problem ORIGIN_NOT_ALLOWED =
            new Problem(403, "origin_not_allowed", "This origin is not in thumbs.cors.origins.");

    /** The two ends are not beans, so that no order can tie with them, and so that Actuator's port goes without. */
    @Bean
    WebHttpHandlerBuilderCustomizer ends(Arrival arrival, BatchedRoutes batched) {
        return builder -> builder.filters(filters -> {
            filters.add(0, arrival::filter);
            filters.add(batched::filter);
        });
    }

    /**
     * Only a listed origin's requests go to Spring's filter. It would refuse the others, and behind a proxy that ends
     * TLS it takes our own page for one of those. No cookie is ever used, so it is enough that they can't read.
     */
    @Bean
    @Order(-300)
    WebFilter cors(CorsSettings settings) {
        CorsConfiguration allowed = new CorsConfiguration();
        allowed.setAllowedOrigins(List.copyOf(settings.origins()));
        allowed.setAllowedMethods(List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"));
        allowed.addAllowedHeader(CorsConfiguration.ALL);
        allowed.setExposedHeaders(List.of("ETag", "Location", "Retry-After", Internal.REQUEST_ID_HEADER));
        allowed.setMaxAge(Duration.ofHours(2));
        CorsWebFilter spring = new CorsWebFilter(exchange -> allowed);
        return (exchange, chain) -> {
            if (!Exchanges.isApi(exchange)) {
                return chain.filter(exchange);
            }
            String origin = exchange.getRequest().getHeaders().getOrigin();
            boolean preflight = CorsUtils.isPreFlightRequest(exchange.getRequest());
            if (origin != null && settings.origins().contains(origin)) {
                if (preflight) {
                    exchange.getResponse().setStatusCode(HttpStatus.NO_CONTENT);
                }
                return spring.filter(exchange, chain);
            }
            if (!settings.origins().isEmpty()) {
                exchange.getResponse().getHeaders().add(HttpHeaders.VARY, HttpHeaders.ORIGIN);
            }
            return preflight ? Mono.error(ORIGIN_NOT_ALLOWED) : chain.filter(exchange);
        };
    }

    /** An observation costs a good part of a thumb, so there are none until traces have somewhere to go. */
    @Bean
    ObservationPredicate onlyWhenTracing(Environment environment) {
        boolean tracing = environment.containsProperty("management.opentelemetry.tracing.export.otlp.endpoint");
        return (name, context) -> tracing;
    }
}
