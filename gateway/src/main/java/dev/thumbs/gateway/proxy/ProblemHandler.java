package dev.thumbs.gateway.proxy;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Problems;
import org.springframework.boot.webflux.error.ErrorWebExceptionHandler;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** Turns an error inside Spring Cloud Gateway into a problem document. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
final class ProblemHandler implements ErrorWebExceptionHandler {

    @Override
    public Mono<Void> handle(ServerWebExchange exchange, Throwable error) {
        ServerHttpResponse response = exchange.getResponse();
        if (response.isCommitted()) {
            return Mono.error(error);
        }
        HttpHeaders headers = response.getHeaders();
        Problem problem = Problems.of(error, String.valueOf(headers.getFirst(Internal.REQUEST_ID_HEADER)));
        byte[] body = Problems.body(problem);
        HttpServerResponse underlying = ServerHttpResponseDecorator.getNativeResponse(response);
        Problems.addHeaders(problem, underlying.responseHeaders());
        headers.remove(HttpHeaders.CONTENT_ENCODING);
        headers.setContentLength(body.length);
        response.setRawStatusCode(problem.status());
        return response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
    }
}
