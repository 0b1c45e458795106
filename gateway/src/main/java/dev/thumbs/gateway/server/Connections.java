package dev.thumbs.gateway.server;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.limits.ClientAddresses;
import dev.thumbs.gateway.limits.LiveLimits;
import dev.thumbs.gateway.limits.Shares;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.util.AttributeKey;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerRequest;

/** Bounds what a client can make the gateway hold below the chain: connections, and answers that it doesn't read. */
@Component
public final class Connections {

    private static final AttributeKey<Watch> WATCH = AttributeKey.valueOf("thumbs.watch");

    /** Enough to be told 403. */
    private static final int CONNECTIONS_IF_DENIED = 16;

    private static final WriteBufferWaterMark UNCOUNTED_BYTES = new WriteBufferWaterMark(4096, 8192);
    private static final long UNSENT_BYTES_IN_KERNEL = 32 << 10;
    private static final long UNSENT_BYTES_PER_ADDRESS = 16 << 20;
    private static final long UNSENT_BYTES_IN_ALL = 64 << 20;
    private static final int CHECK_SECONDS = 2;
    private static final int STALL_SECONDS = 30;

    /** Longer than load balancers keep their idle connections. */
    private static final int IDLE_SECONDS = 120;

    private final Shares open = new Shares(Problems.RATE_LIMITED);
    private final Shares unsent = new Shares(Problems.RATE_LIMITED);
    private final LiveLimits limits;
    private final ClientAddresses addresses;
    private final Counter closed;

    /** A fifth of the process's file descriptors stay free for calls to the services. */
    private final long descriptors =
            ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                    ? unix.getMaxFileDescriptorCount() / 5 * 4
                    : Long.MAX_VALUE;

    Connections(LiveLimits limits, ClientAddresses addresses, MeterRegistry meters) {
        this.limits = limits;
        this.addresses = addresses;
        this.closed = meters.counter("thumbs.gateway.refusals", "limit", "connections");
        Gauge.builder("thumbs.gateway.connections", open::used).register(meters);
        Gauge.builder("thumbs.gateway.unsent.bytes", unsent::used).register(meters);
    }

    /** Says whose answers go out on a connection, or an HTTP/2 stream, from now on. */
    public void serve(Channel channel, Object subscriber) {
        Watch watch = channel.hasAttr(WATCH) ? channel.attr(WATCH).get() : watch(channel, null);
        watch.reader = subscriber;
        watch.idleSeconds = 0;
        watch.socketIsBusy();
    }

    void accept(Channel socket) {
        InetAddress peer = ((InetSocketAddress) socket.remoteAddress()).getAddress();
        Object subscriber = ClientAddresses.subscriber(peer);
        long total = Math.min(limits.now().maxConnections(), descriptors);
        long share = addresses.isTrusted(peer) ? total : limits.now().connectionsPerAddress();
        try {
            open.take(subscriber, 1, limits.denies(peer) ? CONNECTIONS_IF_DENIED : share, total);
            socket.closeFuture().addListener(done -> open.giveBack(subscriber, 1));
            // Linux would take megabytes off our hands for each reader who has stopped, and no share would see them.
            socket.config().setOption(EpollChannelOption.TCP_NOTSENT_LOWAT, UNSENT_BYTES_IN_KERNEL);
            watch(socket, peer).reader = subscriber;
        } catch (Problem refused) {
            cutOff(socket);
        }
    }

    private Watch watch(Channel channel, @Nullable InetAddress peer) {
        Watch watch = new Watch(channel, peer);
        channel.attr(WATCH).set(watch);
        channel.config().setWriteBufferWaterMark(UNCOUNTED_BYTES);
        channel.pipeline().addFirst(watch);
        // One timer for each connection. Reactor Netty's idle time-out would start one for each request.
        Future<?> checks = channel.eventLoop()
                .scheduleWithFixedDelay(watch::check, CHECK_SECONDS, CHECK_SECONDS, TimeUnit.SECONDS);
        channel.closeFuture().addListener(done -> {
            checks.cancel(false);
            watch.count(0);
        });
        return watch;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows the close.
    private void cutOff(Channel channel) {
        closed.increment();
        channel.pipeline().firstContext().close(); // Past TLS and HTTP/2, whose goodbyes would wait for the reader.
    }

    /** Its state belongs to the channel's event loop. */
    private final class Watch extends ChannelDuplexHandler {

        private final Channel channel;
        private final @Nullable InetAddress peer;
        private Object reader = this;
        private Object countedFor = this;
        private long counted;
        private long lastRoom;
        private int stalledSeconds;
        private int idleSeconds;

        Watch(Channel channel, @Nullable InetAddress peer) {
            this.channel = channel;
            this.peer = peer;
        }

        /** What is left after a flush is what the reader's side would not take, so a prompt reader is never counted. */
        @Override
        public void flush(ChannelHandlerContext context) {
            context.flush();
            stalledSeconds = 0;
            count(channel.isActive() ? channel.bytesBeforeWritable() : 0);
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            if (channel.isWritable()) {
                count(0);
            }
            context.fireChannelWritabilityChanged();
        }

        void count(long bytes) {
            if (counted > 0) {
                unsent.giveBack(countedFor, counted);
                counted = 0;
            }
            if (bytes > 0) {
                try {
                    unsent.take(reader, bytes, UNSENT_BYTES_PER_ADDRESS, UNSENT_BYTES_IN_ALL);
                    countedFor = reader;
                    counted = bytes;
                } catch (Problem refused) {
                    cutOff(channel);
                }
            }
        }

        @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows the close.
        void check() {
            long room = channel.bytesBeforeUnwritable() - channel.bytesBeforeWritable();
            stalledSeconds = room < UNCOUNTED_BYTES.high() && room == lastRoom ? stalledSeconds + CHECK_SECONDS : 0;
            lastRoom = room;
            idleSeconds = Connection.from(channel) instanceof HttpServerRequest ? 0 : idleSeconds + CHECK_SECONDS;
            socketIsBusy();
            if (stalledSeconds >= STALL_SECONDS || (peer != null && limits.denies(peer))) {
                cutOff(channel);
            } else if (idleSeconds > IDLE_SECONDS) {
                channel.close();
            }
        }

        /** An HTTP/2 connection is not idle while it has a stream. */
        void socketIsBusy() {
            if (peer == null) {
                channel.parent().attr(WATCH).get().idleSeconds = 0;
            }
        }
    }
}
