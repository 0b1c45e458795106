package dev.thumbs.executor.xxljob;

import com.xxl.job.core.log.XxlJobFileAppender;
import com.xxl.job.core.server.EmbedServer;
import com.xxl.job.core.thread.JobLogFileCleanThread;
import dev.thumbs.executor.jobs.Jobs;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.timeout.IdleStateHandler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/**
 * Serves XXL-Job's protocol, if an admin is configured. xxl-job-core's own server listens on every interface and only
 * logs a failed bind, so this one owns the socket and borrows the protocol handler.
 */
@Component
class XxlExecutor implements SmartLifecycle {

    private static final Logger LOG = LoggerFactory.getLogger(XxlExecutor.class);
    private static final int MAX_REQUEST_BYTES = 256 * 1024;
    private static final int IDLE_SECONDS = 90;

    private final XxlSettings settings;
    private final Admins admins;
    private final Triggers triggers;
    private final ThreadPoolExecutor requests = new ThreadPoolExecutor(
            2, 2, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(100), Admins.daemon("xxl-request-"));
    private volatile @Nullable EventLoopGroup loop;

    XxlExecutor(XxlSettings settings, Jobs jobs) {
        this.settings = settings;
        admins = new Admins(settings);
        triggers = new Triggers(jobs, admins::report);
    }

    @Override
    public boolean isAutoStartup() {
        return settings.hasAdmin();
    }

    @Override
    public void start() {
        try {
            XxlJobFileAppender.initLogPath(settings.logs());
        } catch (IOException e) {
            throw new UncheckedIOException("Can't create thumbs.xxl.logs, " + settings.logs(), e);
        }
        loop = listen();
        JobLogFileCleanThread.getInstance().start(settings.logRetentionDays());
        admins.join();
        LOG.info("Taking runs from XXL-Job admin {} at {}", settings.admins(), settings.address());
    }

    private EventLoopGroup listen() {
        EventLoopGroup group = new MultiThreadIoEventLoopGroup(1, Admins.daemon("xxl-io-"), NioIoHandler.newFactory());
        ChannelFuture bind = new ServerBootstrap()
                .group(group)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        channel.pipeline()
                                .addLast(
                                        new IdleStateHandler(0, 0, IDLE_SECONDS),
                                        new HttpServerCodec(),
                                        new HttpObjectAggregator(MAX_REQUEST_BYTES),
                                        new EmbedServer.EmbedHttpServerHandler(triggers, settings.token(), requests));
                    }
                })
                .bind(settings.host(), settings.port())
                .awaitUninterruptibly();
        if (!bind.isSuccess()) {
            close(group);
            throw new IllegalStateException(
                    "Can't listen for XXL-Job admin at " + settings.address() + ": " + bind.cause());
        }
        return group;
    }

    @Override
    public void stop() {
        EventLoopGroup group = loop;
        loop = null;
        try {
            triggers.close();
            admins.leave();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (group != null) {
            close(group);
        }
        requests.shutdown();
        JobLogFileCleanThread.getInstance().toStop();
    }

    private static void close(EventLoopGroup group) {
        group.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    @Override
    public boolean isRunning() {
        return loop != null;
    }
}
