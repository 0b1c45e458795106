package dev.thumbs.gateway.stream;

import dev.thumbs.common.limits.Limits;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.http.StreamingExchange;
import dev.thumbs.gateway.limits.ClientAddresses;
import dev.thumbs.gateway.limits.LiveLimits;
import dev.thumbs.gateway.thumbs.Asks;
import dev.thumbs.gateway.thumbs.BlogIds;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import jakarta.annotation.PostConstruct;
import java.net.InetAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.Connection;

/** Answers {@code GET /api/thumbs/stream}: one poll for all watched counts, then each stream is told its changes. */
@Component
public final class CountStreams {

    /** No shorter than thumb-service's local cache, so that two instances can't make a count step back. */
    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);

    /** What a reader who has stopped reading can hold, in the kernel and again in the gateway. */
    private static final int BUFFER_BYTES = 8 * 1024;

    private static final Problem TOO_MANY =
            new Problem(429, "too_many_streams", "This address has too many open streams. Close one first.");

    private final LiveLimits limits;
    private final WatchedCounts counts;
    private final Set<CountStream> streams = ConcurrentHashMap.newKeySet();
    private final Disposable.Swap polling = Disposables.swap();
    private final Map<Object, Integer> openBySubscriber = new HashMap<>();
    private int open;

    CountStreams(Asks asks, LiveLimits limits, MeterRegistry meters) {
        this.limits = limits;
        this.counts = new WatchedCounts(asks::ask);
        Gauge.builder("thumbs.gateway.streams", streams::size).register(meters);
        Gauge.builder("thumbs.gateway.watched.blogs", counts::size).register(meters);
    }

    public Mono<Void> open(StreamingExchange exchange, InetAddress client) {
        if (!exchange.is(HttpMethod.GET)) {
            throw exchange.onlyAllows("GET");
        }
        long[] blogIds = BlogIds.parse(exchange.uri());
        Object subscriber = ClientAddresses.subscriber(client);
        return Mono.using(
                () -> admit(subscriber, blogIds), blogs -> send(exchange, blogs), blogs -> leave(subscriber, blogs));
    }

    @PostConstruct
    void start() {
        polling.update(Mono.delay(POLL_INTERVAL)
                .then(counts.poll())
                .publishOn(Schedulers.parallel())
                .doOnTerminate(() -> {
                    long now = System.nanoTime();
                    streams.forEach(stream -> stream.advance(now));
                })
                .repeat()
                .subscribe());
    }

    /** Ends the streams first, or a graceful shutdown would wait for them. */
    @EventListener(ContextClosedEvent.class)
    void stop() {
        polling.dispose();
        streams.forEach(CountStream::end);
    }

    private synchronized List<WatchedCounts.Blog> admit(Object subscriber, long[] blogIds) {
        Limits now = limits.now();
        if (openBySubscriber.getOrDefault(subscriber, 0) >= now.streamsPerAddress()) {
            throw TOO_MANY;
        }
        if (polling.isDisposed() || open >= now.maxStreams() || counts.sizeWith(blogIds) > now.maxWatchedBlogs()) {
            throw Problems.OVERLOADED;
        }
        open++;
        openBySubscriber.merge(subscriber, 1, Integer::sum);
        return counts.watch(blogIds);
    }

    private synchronized void leave(Object subscriber, List<WatchedCounts.Blog> blogs) {
        open--;
        openBySubscriber.computeIfPresent(subscriber, (key, held) -> held == 1 ? null : held - 1);
        counts.unwatch(blogs);
    }

    private Mono<Void> send(StreamingExchange exchange, List<WatchedCounts.Blog> blogs) {
        Channel channel = ((Connection) exchange.response()).channel();
        channel.config().setOption(ChannelOption.SO_SNDBUF, BUFFER_BYTES);
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(BUFFER_BYTES / 2, BUFFER_BYTES));
        exchange.setHeader(HttpHeaderNames.CONTENT_TYPE, "text/event-stream");
        exchange.setHeader(HttpHeaderNames.CACHE_CONTROL, "no-store");
        exchange.setHeader("X-Accel-Buffering", "no"); // Or nginx holds the events back.
        Flux<String> events = Flux.create(sink -> {
            // Readers who lose a gateway together should not return together.
            sink.next("retry:" + ThreadLocalRandom.current().nextInt(1000, 4000) + "\n\n");
            CountStream stream = new CountStream(blogs, sink, channel, System.nanoTime());
            streams.add(stream);
            sink.onDispose(() -> streams.remove(stream));
        });
        return exchange.response().keepAlive(false).sendString(events).then();
    }
}
