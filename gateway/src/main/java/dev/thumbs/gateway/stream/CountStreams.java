package dev.thumbs.gateway.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thumbs.common.limits.Limits;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Exchanges;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.limits.ClientAddresses;
import dev.thumbs.gateway.limits.LiveLimits;
import dev.thumbs.gateway.limits.Shares;
import dev.thumbs.gateway.thumbs.Asks;
import dev.thumbs.gateway.thumbs.BlogIds;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import jakarta.annotation.PostConstruct;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Answers {@code GET /api/thumbs/stream}: one poll for all watched counts, then each stream is told its changes. */
@Component
public final class CountStreams {

    /** No shorter than thumb-service's local cache, so that two instances can't make a count step back. */
    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);

    /** What a reader who has stopped reading can hold in the kernel. */
    private static final int BUFFER_BYTES = 8 * 1024;

    private static final Problem TOO_MANY =
            new Problem(429, "too_many_streams", "This address has too many open streams. Close one first.");

    private final LiveLimits limits;
    private final WatchedCounts counts;
    private final Set<CountStream> streams = ConcurrentHashMap.newKeySet();
    private final Disposable.Swap polling = Disposables.swap();
    private final Shares places = new Shares(TOO_MANY);

    CountStreams(Asks asks, LiveLimits limits, MeterRegistry meters) {
        this.limits = limits;
        this.counts = new WatchedCounts(asks::ask);
        Gauge.builder("thumbs.gateway.streams", streams::size).register(meters);
        Gauge.builder("thumbs.gateway.watched.blogs", counts::size).register(meters);
    }

    public Mono<Void> open(ServerWebExchange exchange) {
        long[] blogIds = BlogIds.of(exchange);
        Object subscriber = ClientAddresses.subscriber(Exchanges.client(exchange));
        Limits now = limits.now();
        if (polling.isDisposed()) {
            throw Problems.OVERLOADED;
        }
        places.take(subscriber, 1, now.streamsPerAddress(), now.maxStreams());
        return Mono.using(
                        () -> counts.watch(blogIds, subscriber, now.maxWatchedBlogs()),
                        blogs -> send(exchange, blogs),
                        counts::unwatch)
                .doFinally(signal -> places.giveBack(subscriber, 1));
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

    private Mono<Void> send(ServerWebExchange exchange, List<WatchedCounts.Blog> blogs) {
        Channel channel = Exchanges.channel(exchange);
        channel.config().setOption(ChannelOption.SO_SNDBUF, BUFFER_BYTES);
        ServerHttpResponse response = exchange.getResponse();
        response.getHeaders().setContentType(MediaType.TEXT_EVENT_STREAM);
        response.getHeaders().setConnection("close");
        response.getHeaders().set("X-Accel-Buffering", "no"); // Or nginx holds the events back.
        Flux<String> events = Flux.create(sink -> {
            // Readers who lose a gateway together should not return together.
            sink.next("retry:" + ThreadLocalRandom.current().nextInt(1000, 4000) + "\n\n");
            CountStream stream = new CountStream(blogs, sink, channel, System.nanoTime());
            streams.add(stream);
            sink.onDispose(() -> streams.remove(stream));
        });
        return response.writeWith(events.map(text -> response.bufferFactory().wrap(text.getBytes(UTF_8))));
    }
}
