package dev.thumbs.gateway.proxy;

import dev.thumbs.common.api.Internal;
import dev.thumbs.gateway.bodies.Bodies;
import dev.thumbs.gateway.chain.IdentityFilter;
import java.util.List;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.core.Ordered;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Lets a request on to one of our services, with its whole body and only headers that can be trusted. */
@Component
final class Vetting implements GlobalFilter, Ordered {

    private static final List<String> PASSED_ON = List.of(
            Internal.REQUEST_ID_HEADER,
            Internal.USER_HEADER,
            Internal.ADMIN_HEADER,
            "Idempotency-Key",
            HttpHeaders.AUTHORIZATION,
            HttpHeaders.ACCEPT,
            HttpHeaders.ACCEPT_ENCODING,
            HttpHeaders.CONTENT_TYPE,
            HttpHeaders.IF_MATCH,
            HttpHeaders.IF_MODIFIED_SINCE,
            HttpHeaders.IF_NONE_MATCH);

    private final IdentityFilter identity;
    private final Bodies bodies;

    Vetting(IdentityFilter identity, Bodies bodies) {
        this.identity = identity;
        this.bodies = bodies;
    }

    /** Before a site's default filters, so that the headers which they add are kept. */
    @Override
    public int getOrder() {
        return 0;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        if (Routes.timeoutOf(exchange) == null) {
            return chain.filter(exchange);
        }
        identity.admit(exchange);
        return bodies.read(
                exchange,
                body -> chain.filter(
                        exchange.mutate().request(vetted(exchange, body)).build()));
    }

    /** Its body can be read again, for another instance. */
    private static ServerHttpRequest vetted(ServerWebExchange exchange, byte[] body) {
        HttpHeaders headers = new HttpHeaders();
        PASSED_ON.forEach(
                name -> exchange.getRequest().getHeaders().getOrEmpty(name).forEach(value -> headers.add(name, value)));
        headers.setContentLength(body.length);
        return new ServerHttpRequestDecorator(exchange.getRequest()) {
            @Override
            public HttpHeaders getHeaders() {
                return headers;
            }

            @Override
            public Flux<DataBuffer> getBody() {
                return body.length == 0
                        ? Flux.empty()
                        : Flux.defer(() ->
                                Flux.just(exchange.getResponse().bufferFactory().wrap(body)));
            }
        };
    }
}
