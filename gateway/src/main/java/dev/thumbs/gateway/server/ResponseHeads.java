package dev.thumbs.gateway.server;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Problems;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.DateFormatter;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpUtil;
import java.time.Instant;
import java.util.Date;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerRequest;

/** Dates every answer, and gives a problem document to a request that Netty or Spring refused before the chain. */
@ChannelHandler.Sharable
final class ResponseHeads extends ChannelOutboundHandlerAdapter {

    private record Dated(long second, String text) {}

    private volatile Dated now = new Dated(0, "");

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) throws Exception {
        Object sent = message instanceof FullHttpResponse bare
                        && bare.status().code() >= 400
                        && !bare.headers().contains(Internal.REQUEST_ID_HEADER)
                ? documented(bare, context.channel())
                : message;
        if (sent instanceof HttpResponse response && !response.headers().contains(HttpHeaderNames.DATE)) {
            response.headers().set(HttpHeaderNames.DATE, date());
        }
        super.write(context, sent, promise);
    }

    private static FullHttpResponse documented(FullHttpResponse bare, Channel channel) {
        Problem problem = Problems.ofStatus(bare.status().code());
        if (problem.status() == 400 && Connection.from(channel) instanceof HttpServerRequest request) {
            String[] target = request.uri().split("\\?", 2);
            problem =
                    target.length == 2 && Problems.isPlain(target[0]) ? Problems.INVALID_QUERY : Problems.INVALID_PATH;
        }
        FullHttpResponse documented = bare.replace(Unpooled.wrappedBuffer(problem.body()));
        bare.release();
        problem.headers().forEach(documented.headers()::set);
        HttpUtil.setContentLength(documented, documented.content().readableBytes());
        return documented;
    }

    private String date() {
        long second = System.currentTimeMillis() / 1000;
        if (now.second() != second) {
            now = new Dated(second, DateFormatter.format(Date.from(Instant.ofEpochSecond(second))));
        }
        return now.text();
    }
}
