package dev.thumbs.gateway.proxy;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.service.ServiceSettings;
import dev.thumbs.gateway.bodies.Bodies;
import dev.thumbs.gateway.http.StreamingExchange;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.HttpHandler;
import org.springframework.http.server.reactive.ReactorHttpHandlerAdapter;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Hands an admitted request to Spring Cloud Gateway, with its whole body and only headers that can be trusted. */
@Component
public final class Proxy {

    /** All that a service sees of the client's headers, so none can pose as the gateway's own. */
    private static final List<String> PASSED_ON = List.of(
            "Idempotency-Key",
            HttpHeaders.AUTHORIZATION,
            HttpHeaders.ACCEPT,
            HttpHeaders.ACCEPT_ENCODING,
            HttpHeaders.CONTENT_TYPE,
            HttpHeaders.IF_MATCH,
            HttpHeaders.IF_MODIFIED_SINCE,
            HttpHeaders.IF_NONE_MATCH);

    private static final Problem INVALID_QUERY =
            Problem.badRequest("invalid_query", "The query has a character that must be percent-encoded.");

    private final SingletonSupplier<HttpHandler> routes;
    private final String secret;
    private final Bodies bodies;

    /** Takes the handler lazily, as the web server is built before it. */
    Proxy(ObjectProvider<HttpHandler> routes, ServiceSettings settings, Bodies bodies) {
        this.bodies = bodies;
        this.routes = SingletonSupplier.of(routes::getObject);
        this.secret = settings.secret();
    }

    public Mono<Void> forward(StreamingExchange exchange, Caller caller, InetAddress client) {
        requireValid(exchange.uri());
        exchange.setHeader("X-Content-Type-Options", "nosniff");
        return bodies.read(exchange, caller, client, body -> {
            HttpHeaders headers = headers(exchange, caller, body.length);
            HttpHandler vetted =
                    (request, response) -> routes.obtain().handle(new Vetted(request, headers, body), response);
            return new ReactorHttpHandlerAdapter(vetted).apply(exchange.request(), exchange.response());
        });
    }

    private static void requireValid(String uri) {
        try {
            if (new URI(uri).getRawFragment() != null || uri.chars().anyMatch(c -> c > '~')) {
                throw INVALID_QUERY;
            }
        } catch (URISyntaxException malformed) {
            throw INVALID_QUERY;
        }
    }

    private HttpHeaders headers(StreamingExchange exchange, Caller caller, int contentLength) {
        HttpHeaders headers = new HttpHeaders();
        for (String name : PASSED_ON) {
            exchange.headers().getAll(name).forEach(value -> headers.add(name, value));
        }
        headers.setContentLength(contentLength);
        headers.set(Internal.SECRET_HEADER, secret);
        headers.set(Internal.REQUEST_ID_HEADER, exchange.id());
        if (!caller.isAnonymous()) {
            headers.set(Internal.USER_HEADER, Long.toString(caller.userId()));
        }
        if (caller.admin()) {
            headers.set(Internal.ADMIN_HEADER, "true");
        }
        return headers;
    }

    /** Its body can be read again, for another instance. */
    private static final class Vetted extends ServerHttpRequestDecorator {

        private final HttpHeaders headers;
        private final byte[] body;

        Vetted(ServerHttpRequest request, HttpHeaders headers, byte[] body) {
            super(request);
            this.headers = headers;
            this.body = body;
        }

        @Override
        public HttpHeaders getHeaders() {
            return headers;
        }

        @Override
        public Flux<DataBuffer> getBody() {
            return body.length == 0
                    ? Flux.empty()
                    : Flux.defer(() -> Flux.just(DefaultDataBufferFactory.sharedInstance.wrap(body)));
        }
    }
}
