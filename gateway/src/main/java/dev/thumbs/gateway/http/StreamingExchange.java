package dev.thumbs.gateway.http;

import io.netty.buffer.ByteBuf;
import java.util.Objects;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** An exchange on Reactor Netty, which can read a request's body and stream a response. */
public final class StreamingExchange extends Exchange {

    private final HttpServerRequest request;
    private final HttpServerResponse response;

    public StreamingExchange(HttpServerRequest request, HttpServerResponse response) {
        super(
                Objects.requireNonNull(request.remoteAddress()).getAddress(),
                request.method(),
                request.uri(),
                request.requestHeaders(),
                response.responseHeaders());
        this.request = request;
        this.response = response;
    }

    /** For the handlers of routes that never take the shortcut past Reactor Netty. */
    public static StreamingExchange of(Exchange exchange) {
        return (StreamingExchange) exchange;
    }

    public HttpServerRequest request() {
        return request;
    }

    public HttpServerResponse response() {
        return response;
    }

    @Override
    public int status() {
        return response.status().code();
    }

    @Override
    public boolean isCommitted() {
        return response.hasSentHeaders();
    }

    @Override
    protected Mono<Void> send(int status, ByteBuf body) {
        return response.status(status).sendObject(body).then();
    }

    @Override
    public Mono<Void> replyEmpty(int status) {
        response.status(status);
        return Mono.empty();
    }
}
