package dev.thumbs.gateway.proxy;

import dev.thumbs.common.api.Internal;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.gateway.handler.predicate.PredicateDefinition;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.route.RouteDefinition;
import org.springframework.cloud.gateway.route.RouteDefinitionLocator;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;

/**
 * Which service answers which path, and how long it may take. The first match wins. These are definitions like those in
 * a site's YAML, so its default filters apply to them. They live here because its list would replace a list of ours.
 */
@Component
final class Routes implements RouteDefinitionLocator {

    /** Metadata whose value is a {@link Duration}, which no YAML can give. It marks a route as ours. */
    private static final String TIMEOUT = "thumbs.timeout";

    /** After a site's routes, whose order is 0 unless they say otherwise. */
    private static final int FIRST_ORDER = 1000;

    private final List<RouteDefinition> routes = new ArrayList<>();

    Routes() {
        // The time is short, because a caller whose connection to thumb-service broke has to wait it out.
        add(
                "thumb-admin",
                Internal.THUMB_SERVICE,
                10,
                "Path=/api/admin/sync,/api/admin/thumbs,/api/admin/users/*/thumbs");
        add("jobs", Internal.JOB_EXECUTOR, 3600, "Path=/api/admin/jobs/**,/api/admin/sync/set-aside/**");
        add("admin", Internal.BLOG_SERVICE, 60, "Path=/api/admin/**");
        add("my-claim", Internal.THUMB_SERVICE, 5, "Path=/api/drops/*/claims/me/**");
        add("drop-edit", Internal.THUMB_SERVICE, 5, "Path=/api/drops/{dropId}");
        add("sign_in", Internal.BLOG_SERVICE, 5, "Path=/api/users,/api/sessions", "Method=POST");
        add("blog-removal", Internal.BLOG_SERVICE, 5, "Path=/api/blogs/{blogId}", "Method=DELETE");
        add("api", Internal.BLOG_SERVICE, 5, "Path=/api/**");
    }

    /** How long the request's route may take, or null if it is a site's. */
    static @Nullable Duration timeoutOf(ServerWebExchange exchange) {
        Route route = exchange.getRequiredAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
        return route.getMetadata().get(TIMEOUT) instanceof Duration timeout ? timeout : null;
    }

    @Override
    public Flux<RouteDefinition> getRouteDefinitions() {
        return Flux.fromIterable(routes);
    }

    private void add(String id, String service, int timeoutSeconds, String... predicates) {
        RouteDefinition route = new RouteDefinition();
        route.setId(id);
        route.setOrder(FIRST_ORDER + routes.size());
        route.setUri(URI.create("lb://" + service));
        route.setPredicates(Stream.of(predicates).map(PredicateDefinition::new).toList());
        route.setMetadata(Map.of(TIMEOUT, Duration.ofSeconds(timeoutSeconds)));
        routes.add(route);
    }
}
