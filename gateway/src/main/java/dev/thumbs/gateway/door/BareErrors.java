package dev.thumbs.gateway.door;

import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Problems;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpUtil;

/** Gives a problem document to the empty refusals that Netty and Spring send for a request they can't read. */
final class BareErrors extends ChannelOutboundHandlerAdapter {

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) throws Exception {
        if (message instanceof FullHttpResponse bare
                && bare.status().code() >= 400
                && !bare.headers().contains(HttpHeaderNames.CONTENT_TYPE)) {
            Problem problem = Problems.ofStatus(bare.status().code());
            FullHttpResponse documented = bare.replace(Unpooled.wrappedBuffer(Problems.body(problem)));
            bare.release();
            Problems.addHeaders(problem, documented.headers());
            HttpUtil.setContentLength(documented, documented.content().readableBytes());
            super.write(context, documented, promise);
        } else {
            super.write(context, message, promise);
        }
    }
}
