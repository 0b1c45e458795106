package dev.thumbs.gateway.door;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BooleanSupplier;

/**
 * Takes a connection's plain thumb, state and front page requests from the HTTP codec straight to the {@link FrontDoor}. Reactor
 * Netty's machinery for bodies and streams would cost them more than their own work. All else passes through, and
 * answers keep the order of their requests. Its state belongs to the connection's event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the connection by itself.
final class Shortcut extends ChannelDuplexHandler {

    private final FrontDoor door;
    private final BooleanSupplier open;
    /** What a pipelining client sent behind the request being answered. Nothing more is read meanwhile. */
    private final Queue<Object> held = new ArrayDeque<>(1);

    private int passedOn;
    private boolean awaitingEnd;
    private boolean answering;
    private boolean releasing;

    Shortcut(FrontDoor door, BooleanSupplier open) {
        this.door = door;
        this.open = open;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (held.isEmpty() && (!answering || awaitingEnd)) {
            take(context, message);
        } else {
            context.channel().config().setAutoRead(false);
            held.add(message);
        }
    }

    private void take(ChannelHandlerContext context, Object message) {
        if (awaitingEnd) {
            awaitingEnd = false; // The codec ends even a request with no body by an empty last part.
            ReferenceCountUtil.release(message);
            return;
        }
        if (message instanceof HttpRequest request) {
            if (passedOn == 0 && context.channel().isWritable() && isPlain(request) && answer(context, request)) {
                return;
            }
            passedOn++;
        }
        context.fireChannelRead(message);
    }

    private boolean isPlain(HttpRequest request) {
        HttpHeaders headers = request.headers();
        return open.getAsBoolean()
                && request.decoderResult().isSuccess()
                && request.protocolVersion().equals(HttpVersion.HTTP_1_1)
                && HttpUtil.isKeepAlive(request)
                && !request.method().equals(HttpMethod.HEAD)
                && "0".equals(headers.get(HttpHeaderNames.CONTENT_LENGTH, "0"))
                && !headers.contains(HttpHeaderNames.TRANSFER_ENCODING);
    }

    private boolean answer(ChannelHandlerContext context, HttpRequest request) {
        InetSocketAddress peer = (InetSocketAddress) context.channel().remoteAddress();
        BareExchange exchange = new BareExchange(peer.getAddress(), request, response -> send(context, response));
        Route route = Route.of(exchange);
        if (route != Route.THUMB && route != Route.STATE && route != Route.FRONT_PAGE) {
            return false;
        }
        answering = true;
        awaitingEnd = true;
        read(context); // Staying in the poll set saves two system calls.
        door.handle(exchange, route).subscribe(null, error -> context.close());
        return true;
    }

    private void send(ChannelHandlerContext context, FullHttpResponse response) {
        if (!context.executor().inEventLoop()) {
            context.executor().execute(() -> send(context, response));
            return;
        }
        context.writeAndFlush(response, context.voidPromise());
        answering = false;
        if (!releasing) {
            releasing = true; // Held requests that are refused at once must not recurse.
            while (!held.isEmpty() && (!answering || awaitingEnd)) {
                take(context, held.remove());
            }
            releasing = false;
            read(context);
        }
    }

    @Override
    public void read(ChannelHandlerContext context) {
        if (held.isEmpty()) {
            context.read();
        }
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        boolean interim =
                message instanceof HttpResponse response && response.status().code() < 200;
        if (message instanceof LastHttpContent && !interim && passedOn > 0) {
            passedOn--;
        }
        context.write(message, promise);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        held.forEach(ReferenceCountUtil::release);
        held.clear();
        context.fireChannelInactive();
    }
}
