package dev.thumbs.gateway.door;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerRequest;

/**
 * Closes a connection that sends no complete request head for two minutes, which is longer than load balancers keep
 * theirs. Reactor Netty's own idle time-out would start a timer for each request; this has one for the connection.
 */
final class IdleConnections extends IdleStateHandler {

    private static final int IDLE_SECONDS = 120;

    IdleConnections() {
        super(IDLE_SECONDS, 0, 0);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows the close.
    protected void channelIdle(ChannelHandlerContext context, IdleStateEvent event) {
        boolean answering = Connection.from(context.channel()) instanceof HttpServerRequest;
        if (!answering) {
            context.close();
        }
    }
}
