package dev.thumbs.gateway.http;

import dev.thumbs.common.model.Caller;
import io.netty.channel.Channel;
import java.net.InetAddress;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;

/** What the chain has learned about a request, and the plain ways to answer it. */
public final class Exchanges {

    /** The attribute that holds the {@link Caller}. */
    public static final String CALLER = "thumbs.caller";

    /** The attribute that holds the client's {@link InetAddress}, from behind any trusted proxies. */
    public static final String CLIENT = "thumbs.client";

    private Exchanges() {}

    /** Anonymous if the request has no token, or one that was refused. */
    public static Caller caller(ServerWebExchange exchange) {
        return exchange.getAttributeOrDefault(CALLER, Caller.ANONYMOUS);
    }

    public static InetAddress client(ServerWebExchange exchange) {
        return exchange.getRequiredAttribute(CLIENT);
    }

    /** The path as it was sent, not decoded. */
    public static String path(ServerWebExchange exchange) {
        return exchange.getRequest().getURI().getRawPath();
    }

    /** A segment of the path, counted from 0. */
    public static String segment(ServerWebExchange exchange, int index) {
        return exchange.getRequest().getPath().elements().get(2 * index + 1).value();
    }

    public static boolean isApi(ServerWebExchange exchange) {
        return path(exchange).startsWith("/api/");
    }

    public static boolean is(ServerWebExchange exchange, HttpMethod method) {
        return exchange.getRequest().getMethod().equals(method);
    }

    public static boolean isRead(ServerWebExchange exchange) {
        return is(exchange, HttpMethod.GET) || is(exchange, HttpMethod.HEAD);
    }

    /** The socket, or with HTTP/2 the request's stream on it. */
    public static Channel channel(ServerWebExchange exchange) {
        return ServerHttpRequestDecorator.<Connection>getNativeRequest(exchange.getRequest())
                .channel();
    }

    public static Mono<Void> replyJson(ServerWebExchange exchange, int status, byte[] json) {
        exchange.getResponse().getHeaders().set(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE);
        return reply(exchange, status, json);
    }

    public static Mono<Void> reply(ServerWebExchange exchange, int status, byte[] body) {
        ServerHttpResponse response = exchange.getResponse();
        response.setRawStatusCode(status);
        response.getHeaders().setContentLength(body.length);
        return response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
    }
}
