package dev.thumbs.gateway.chain;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.limits.Limits;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Exchanges;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.limits.ClientAddresses;
import dev.thumbs.gateway.limits.LiveLimits;
import dev.thumbs.gateway.limits.Shares;
import dev.thumbs.gateway.server.Connections;
import java.net.InetAddress;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;

/** The first filter: gives a request its id and its client's address, and its answer the headers that all have. */
@Component
final class Arrival {

    private static final Pattern SAFE_REQUEST_ID = Pattern.compile("[A-Za-z0-9_-]{1,64}");
    private static final Problem DENIED = new Problem(403, "address_denied", "Requests from this address are refused.");

    /** Headers that services and a site's routes believe, so no client may send them. */
    private static final List<String> OUR_HEADERS =
            List.of(Internal.SECRET_HEADER, Internal.USER_HEADER, Internal.ADMIN_HEADER, Internal.DEADLINE_HEADER);

    private final Shares unanswered = new Shares(Problems.RATE_LIMITED);
    private final ClientAddresses addresses;
    private final LiveLimits limits;
    private final Connections connections;
    private final RequestMetrics metrics;

    Arrival(ClientAddresses addresses, LiveLimits limits, Connections connections, RequestMetrics metrics) {
        this.addresses = addresses;
        this.limits = limits;
        this.connections = connections;
        this.metrics = metrics;
    }

    Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        long start = System.nanoTime();
        // Nothing has seen the request yet, so it is changed in place, which spares each thumb a copy.
        HttpServerRequest request = ServerHttpRequestDecorator.getNativeRequest(exchange.getRequest());
        OUR_HEADERS.forEach(request.requestHeaders()::remove);
        String id = requestId(request.requestHeaders().get(Internal.REQUEST_ID_HEADER));
        request.requestHeaders().set(Internal.REQUEST_ID_HEADER, id);
        exchange.getResponse().beforeCommit(() -> {
            completeHeaders(exchange, id);
            metrics.record(exchange, System.nanoTime() - start);
            return Mono.empty();
        });

        InetAddress peer = Objects.requireNonNull(request.remoteAddress()).getAddress();
        InetAddress client = addresses.clientOf(peer, exchange.getRequest().getHeaders());
        exchange.getAttributes().put(Exchanges.CLIENT, client);
        Object subscriber = ClientAddresses.subscriber(client);
        connections.serve(Exchanges.channel(exchange), subscriber);
        if (limits.denies(client)) {
            return Mono.error(DENIED);
        }
        // With HTTP/2, or behind a proxy, a request needs no connection of the client's own. It counts like one.
        Limits now = limits.now();
        unanswered.take(subscriber, 1, now.connectionsPerAddress(), now.maxConnections());
        return chain.filter(exchange).doFinally(signal -> unanswered.giveBack(subscriber, 1));
    }

    private static String requestId(@Nullable String given) {
        return given != null && SAFE_REQUEST_ID.matcher(given).matches()
                ? given
                : Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    private static void completeHeaders(ServerWebExchange exchange, String id) {
        HttpHeaders headers = exchange.getResponse().getHeaders();
        headers.set(Internal.REQUEST_ID_HEADER, id);
        if (Exchanges.isApi(exchange)) {
            headers.set("X-Content-Type-Options", "nosniff");
            // A shared cache would otherwise be free to show one caller's answer to the next.
            if (!headers.containsHeader(HttpHeaders.CACHE_CONTROL)) {
                headers.set(HttpHeaders.CACHE_CONTROL, "no-store");
            }
        }
    }
}
