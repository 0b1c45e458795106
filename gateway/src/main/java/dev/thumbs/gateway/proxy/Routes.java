package dev.thumbs.gateway.proxy;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.model.Ids;
import dev.thumbs.gateway.thumbs.Asks;
import dev.thumbs.gateway.upstream.ServiceCalls;
import java.time.Duration;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatusCode;
import reactor.core.publisher.Mono;

/** Which service answers which path, and how long it may take. The first match wins. */
@Configuration(proxyBeanMethods = false)
class Routes {

    private static final Duration PUBLIC_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration ADMIN_TIMEOUT = Duration.ofSeconds(60);
    private static final Duration JOB_TIMEOUT = Duration.ofHours(1);

    /** Short, because a caller whose connection to thumb-service broke has to wait it out. */
    private static final Duration THUMB_ADMIN_TIMEOUT = Duration.ofSeconds(10);

    @Bean
    RouteLocator serviceRoutes(RouteLocatorBuilder builder, Asks asks, ServiceCalls calls) {
        return builder.routes()
                .route(
                        "thumb-admin",
                        route -> route.path("/api/admin/sync", "/api/admin/thumbs")
                                .filters(filters -> filters.filter(calls.within(THUMB_ADMIN_TIMEOUT)))
                                .uri("lb://" + Internal.THUMB_SERVICE))
                .route(
                        "jobs",
                        route -> route.path("/api/admin/jobs/**", "/api/admin/sync/set-aside/**")
                                .filters(filters -> filters.filter(calls.within(JOB_TIMEOUT)))
                                .uri("lb://" + Internal.JOB_EXECUTOR))
                .route(
                        "my-claim",
                        route -> route.path("/api/drops/*/claims/me/**")
                                .filters(filters -> filters.filter(calls.within(PUBLIC_TIMEOUT)))
                                .uri("lb://" + Internal.THUMB_SERVICE))
                .route(
                        "blog-admin",
                        route -> route.path("/api/admin/**")
                                .filters(filters -> filters.filter(calls.within(ADMIN_TIMEOUT)))
                                .uri("lb://" + Internal.BLOG_SERVICE))
                .route(
                        "blog-removal",
                        route -> route.method(HttpMethod.DELETE)
                                .and()
                                .path("/api/blogs/{blogId}")
                                .filters(filters ->
                                        filters.filter(refreshCount(asks)).filter(calls.within(PUBLIC_TIMEOUT)))
                                .uri("lb://" + Internal.BLOG_SERVICE))
                .route(
                        "blogs",
                        route -> route.path("/api/**")
                                .filters(filters -> filters.filter(calls.within(PUBLIC_TIMEOUT)))
                                .uri("lb://" + Internal.BLOG_SERVICE))
                .build();
    }

    /** A deleted blog stops taking thumbs at once, not when its cached count expires. */
    private static GatewayFilter refreshCount(Asks asks) {
        return (exchange, chain) -> chain.filter(exchange).then(Mono.defer(() -> {
            HttpStatusCode status = exchange.getResponse().getStatusCode();
            String blogId =
                    ServerWebExchangeUtils.getUriTemplateVariables(exchange).get("blogId");
            return status != null && status.is2xxSuccessful()
                    ? asks.refresh(Ids.parse("The blog id", blogId))
                    : Mono.empty();
        }));
    }
}
