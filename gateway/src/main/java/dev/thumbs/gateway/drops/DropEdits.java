package dev.thumbs.gateway.drops;

import dev.thumbs.common.model.Ids;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.core.Ordered;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import reactor.core.publisher.Mono;

/** The gateway that carries an author's change has the new terms before it answers. The others follow in a second. */
@Component
final class DropEdits implements GlobalFilter, Ordered {

    private static final PathPattern DROP = PathPatternParser.defaultInstance.parse("/api/drops/{id}");

    private final KnownDrops drops;

    DropEdits(KnownDrops drops) {
        this.drops = drops;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        boolean edits = request.getMethod().equals(HttpMethod.PATCH)
                || request.getMethod().equals(HttpMethod.DELETE);
        PathPattern.PathMatchInfo match = edits ? DROP.matchAndExtract(request.getPath()) : null;
        if (match != null) {
            exchange.getResponse().beforeCommit(() -> {
                HttpStatusCode status = exchange.getResponse().getStatusCode();
                return status != null && status.is2xxSuccessful()
                        ? drops.refresh(
                                Ids.parse("The drop id", match.getUriVariables().get("id")))
                        : Mono.empty();
            });
        }
        return chain.filter(exchange);
    }

    @Override
    public int getOrder() {
        return 0;
    }
}
