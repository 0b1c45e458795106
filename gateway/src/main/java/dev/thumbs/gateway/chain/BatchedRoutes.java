package dev.thumbs.gateway.chain;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.bodies.Bodies;
import dev.thumbs.gateway.drops.DropRoutes;
import dev.thumbs.gateway.http.Exchanges;
import dev.thumbs.gateway.sentinel.SentinelFilter;
import dev.thumbs.gateway.stream.CountStreams;
import dev.thumbs.gateway.thumbs.FrontPage;
import dev.thumbs.gateway.thumbs.ThumbRoutes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.PathContainer;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilterChain;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/**
 * The last filter. It answers the routes that are served in batches, ahead of route matching, which would add half
 * again to the gateway's time for a thumb (37 µs against 25). Any other request goes on with its caller's headers.
 */
@Component
final class BatchedRoutes {

    private interface Handler {
        /** Takes the members of the JSON body, if the route has any. */
        Mono<Void> answer(ServerWebExchange exchange, JsonNode body);
    }

    /**
     * @param route gives Sentinel and a site's filters the route's id
     * @param applies false for a request on this path that is left to the services
     * @param input the query parameters, or for a POST the JSON members, that the route takes
     */
    private record Batched(
            Route route,
            PathPattern path,
            Predicate<ServerWebExchange> applies,
            List<String> methods,
            Set<String> input,
            Handler handler) {}

    private final List<Batched> routes = new ArrayList<>();
    private final IdentityFilter identity;
    private final SentinelFilter sentinel;
    private final Bodies bodies;

    BatchedRoutes(
            ThumbRoutes thumbs,
            FrontPage frontPage,
            CountStreams streams,
            DropRoutes drops,
            IdentityFilter identity,
            SentinelFilter sentinel,
            Bodies bodies) {
        this.identity = identity;
        this.sentinel = sentinel;
        this.bodies = bodies;
        Predicate<ServerWebExchange> always = exchange -> true;
        Predicate<ServerWebExchange> posts = exchange -> Exchanges.is(exchange, HttpMethod.POST);
        add("thumb", "PUT,DELETE /api/blogs/*/thumb", always, (exchange, body) -> thumbs.write(exchange));
        add("state", "GET,HEAD /api/thumbs blogIds", always, (exchange, body) -> thumbs.read(exchange));
        add("front_page", "GET /api/blogs limit", FrontPage::answers, (exchange, body) -> frontPage.answer(exchange));
        add("stream", "GET /api/thumbs/stream blogIds", always, (exchange, body) -> streams.open(exchange));
        add("drop", "GET,HEAD /api/drops/*", Exchanges::isRead, (exchange, body) -> drops.view(exchange));
        add("ticket", "POST /api/drops/*/ticket", always, (exchange, body) -> drops.ticket(exchange));
        add("claim", "POST /api/drops/*/claims ticket expiresAt", posts, drops::claim);
    }

    /** The signature is the methods, the path and the names of the input, with spaces between. */
    private void add(String id, String signature, Predicate<ServerWebExchange> applies, Handler handler) {
        List<String> words = List.of(signature.split(" "));
        routes.add(new Batched(
                Route.async().id(id).uri("no://op").predicate(applies).build(),
                PathPatternParser.defaultInstance.parse(words.get(1)),
                applies,
                List.of(words.get(0).split(",")),
                Set.copyOf(words.subList(2, words.size())),
                handler));
    }

    /** The id of the batched route that a request is for, if any. */
    @Nullable
    String idOf(ServerWebExchange exchange) {
        Batched batched = match(exchange);
        return batched == null ? null : batched.route().getId();
    }

    Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        Batched batched = match(exchange);
        if (batched == null) {
            return chain.filter(withCallerHeaders(exchange));
        }
        identity.admit(exchange);
        if (!batched.methods().contains(exchange.getRequest().getMethod().name())) {
            String methods = String.join(", ", batched.methods());
            throw new Problem(405, "method_not_allowed", "This path takes " + methods + ".")
                    .withHeader(HttpHeaders.ALLOW, methods);
        }
        boolean inBody = Exchanges.is(exchange, HttpMethod.POST);
        Input.checkQuery(exchange.getRequest(), inBody ? Set.of() : batched.input());
        exchange.getAttributes().put(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR, batched.route());
        Function<ServerWebExchange, Mono<Void>> answer = admitted -> bodies.read(
                admitted,
                body -> batched.handler().answer(admitted, Input.members(body, inBody ? batched.input() : Set.of())));
        // Sentinel would take a stream's half hour for the gateway's response time, so it sees only the opening.
        return batched.route().getId().equals("stream")
                ? sentinel.guard(exchange, opened -> Mono.empty()).then(Mono.defer(() -> answer.apply(exchange)))
                : sentinel.guard(exchange, answer);
    }

    private @Nullable Batched match(ServerWebExchange exchange) {
        PathContainer path = exchange.getRequest().getPath();
        for (Batched batched : routes) {
            if (batched.path().matches(path) && batched.applies().test(exchange)) {
                return batched;
            }
        }
        return null;
    }

    private static ServerWebExchange withCallerHeaders(ServerWebExchange exchange) {
        Caller caller = Exchanges.caller(exchange);
        if (caller.isAnonymous()) {
            return exchange;
        }
        return exchange.mutate()
                .request(request -> {
                    request.header(Internal.USER_HEADER, Long.toString(caller.userId()));
                    if (caller.admin()) {
                        request.header(Internal.ADMIN_HEADER, "true");
                    }
                })
                .build();
    }
}
