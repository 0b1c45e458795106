package dev.thumbs.gateway.door;

import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.auth.Restrictions;
import dev.thumbs.gateway.auth.Tokens;
import dev.thumbs.gateway.http.Exchange;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.http.StreamingExchange;
import dev.thumbs.gateway.limits.ClientAddresses;
import dev.thumbs.gateway.limits.LiveLimits;
import dev.thumbs.gateway.limits.RateLimits;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.net.InetAddress;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.channel.AbortedException;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/**
 * Every request's first stop: where it is from, who is calling, and whether they may. It runs straight on Reactor
 * Netty, ahead of Spring, because a thumb can't afford an exchange, a filter chain and route matching.
 */
@Component
final class FrontDoor {

    private static final Problem INVALID_PATH = Problem.badRequest(
            "invalid_path",
            "A path takes only letters, digits, '-', '_' and '.', and no segment that is empty or starts with a dot.");

    private final Cors cors;
    private final ClientAddresses addresses;
    private final LiveLimits limits;
    private final Tokens tokens;
    private final Restrictions restrictions;
    private final RateLimits rates;
    private final Handlers handlers;
    private final RequestMetrics metrics;

    FrontDoor(
            Cors cors,
            ClientAddresses addresses,
            LiveLimits limits,
            Tokens tokens,
            Restrictions restrictions,
            RateLimits rates,
            Handlers handlers,
            RequestMetrics metrics) {
        this.cors = cors;
        this.addresses = addresses;
        this.limits = limits;
        this.tokens = tokens;
        this.restrictions = restrictions;
        this.rates = rates;
        this.handlers = handlers;
        this.metrics = metrics;
    }

    Mono<Void> handle(HttpServerRequest request, HttpServerResponse response) {
        Exchange exchange = new StreamingExchange(request, response);
        return handle(exchange, Route.of(exchange));
    }

    Mono<Void> handle(Exchange exchange, Route route) {
        long start = System.nanoTime();
        return Mono.defer(() -> identify(exchange, route))
                .onErrorResume(error -> refuse(exchange, error))
                .doOnSuccess(sent -> metrics.record(route, exchange.status(), System.nanoTime() - start));
    }

    private Mono<Void> identify(Exchange exchange, Route route) {
        if (route != Route.SITE && cors.answersPreflight(exchange)) {
            return exchange.replyEmpty(204);
        }
        InetAddress client = addresses.clientOf(exchange.peer(), exchange.headers());
        limits.refuseIfDenied(client);
        if (route == Route.AMBIGUOUS) {
            throw INVALID_PATH;
        }
        if (route == Route.SITE) {
            return handlers.answer(exchange, route, Caller.ANONYMOUS, client);
        }
        String authorization = exchange.header(HttpHeaderNames.AUTHORIZATION);
        if (authorization == null) {
            return admit(exchange, route, Caller.ANONYMOUS, client);
        }
        Caller caller = tokens.known(authorization);
        if (caller != null) {
            return admit(exchange, route, caller, client);
        }
        // Anyone can send tokens that are costly to check, so the check is charged to the address.
        rates.chargeAddress(exchange, client);
        return tokens.verify(authorization).flatMap(checked -> admit(exchange, route, checked, client));
    }

    private Mono<Void> admit(Exchange exchange, Route route, Caller caller, InetAddress client) {
        restrictions.check(caller, exchange.method(), exchange.path());
        if (route == Route.ADMIN) {
            caller.requireAdmin();
        }
        if (route == Route.SIGN_IN && !caller.admin()) {
            rates.chargeSignIn(exchange, client);
        }
        rates.charge(exchange, caller, client);
        return handlers.answer(exchange, route, caller, client);
    }

    private static Mono<Void> refuse(Exchange exchange, Throwable error) {
        if (error instanceof AbortedException || exchange.isCommitted()) {
            return Mono.error(error); // Too late for a problem document: Reactor Netty closes the connection.
        }
        return exchange.refuse(Problems.of(error, exchange.id()));
    }
}
