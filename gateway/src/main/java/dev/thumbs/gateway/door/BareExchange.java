package dev.thumbs.gateway.door;

import dev.thumbs.gateway.http.Exchange;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.net.InetAddress;
import java.util.function.Consumer;
import reactor.core.publisher.Mono;

/** An exchange on the {@link Shortcut}: a request with no body, answered by one message. */
final class BareExchange extends Exchange {

    private final Consumer<FullHttpResponse> connection;
    private int status;

    BareExchange(InetAddress peer, HttpRequest request, Consumer<FullHttpResponse> connection) {
        super(peer, request.method(), request.uri(), request.headers(), new DefaultHttpHeaders());
        this.connection = connection;
    }

    @Override
    public int status() {
        return status;
    }

    @Override
    public boolean isCommitted() {
        return status != 0;
    }

    @Override
    protected Mono<Void> send(int code, ByteBuf body) {
        status = code;
        connection.accept(new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.valueOf(code),
                body,
                responseHeaders(),
                EmptyHttpHeaders.INSTANCE));
        return Mono.empty();
    }

    @Override
    public Mono<Void> replyEmpty(int code) {
        return send(code, Unpooled.EMPTY_BUFFER);
    }
}
