package dev.thumbs.gateway.chain;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Exchanges;
import dev.thumbs.gateway.http.Problems;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.webflux.error.ErrorWebExceptionHandler;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.netty.channel.AbortedException;

/** Answers every error with a problem document. It comes just before Spring Boot's handler, so a site's can go first. */
@Component
@Order(-2)
final class ProblemHandler implements ErrorWebExceptionHandler {

    private static final Logger LOG = LoggerFactory.getLogger(ProblemHandler.class);
    private static final Problem NOT_FOUND = new Problem(404, "not_found", "There is nothing at this path.");

    @Override
    public Mono<Void> handle(ServerWebExchange exchange, Throwable error) {
        if (exchange.getResponse().isCommitted()) {
            return Mono.error(error);
        }
        HttpHeaders headers = exchange.getResponse().getHeaders();
        headers.clearContentHeaders();
        headers.remove(HttpHeaders.ETAG);
        Problem problem = problemOf(error, exchange);
        problem.headers().forEach(headers::set);
        return Exchanges.reply(exchange, problem.status(), problem.body());
    }

    /** An unexpected error is logged, and its text is kept from the caller. */
    private static Problem problemOf(Throwable error, ServerWebExchange exchange) {
        if (error instanceof Problem problem) {
            return problem;
        }
        if (error instanceof ErrorResponse refusal) {
            exchange.getResponse().getHeaders().putAll(refusal.getHeaders());
            if (refusal.getStatusCode().value() != 404) {
                return Problems.ofStatus(refusal.getStatusCode().value());
            }
            return Problems.isPlain(Exchanges.path(exchange)) ? NOT_FOUND : Problems.INVALID_PATH;
        }
        String id = exchange.getRequest().getHeaders().getFirst(Internal.REQUEST_ID_HEADER);
        if (error instanceof IOException || error instanceof AbortedException) {
            if (Exchanges.channel(exchange).isActive()) {
                LOG.warn("Request {} got no answer from its route's server: {}", id, error.toString());
            }
            return Problems.ofStatus(502);
        }
        LOG.error("Request {} failed", id, error);
        return new Problem(500, "internal_error", "The gateway failed. Its log has the cause, under the request id.");
    }
}
