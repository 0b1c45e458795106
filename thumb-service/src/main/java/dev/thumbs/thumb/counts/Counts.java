package dev.thumbs.thumb.counts;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.thumbs.common.api.Ask;
import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.redis.CountCache;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** The two count caches: this process's, which keeps a viral blog from being a hot key, and the one in Redis. */
@Component
public class Counts {

    private final Cache<Long, BlogCount> local = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofMillis(250))
            .executor(Runnable::run)
            .build();
    private final CountCache shared;
    private final Counter localHits;
    private final Counter sharedHits;
    private final Counter misses;

    public Counts(CountCache shared, MeterRegistry metrics) {
        this.shared = shared;
        this.localHits = metrics.counter("thumbs.count.reads", "source", "local");
        this.sharedHits = metrics.counter("thumbs.count.reads", "source", "redis");
        this.misses = metrics.counter("thumbs.count.reads", "source", "miss");
    }

    /** The cached counts of the blogs that these asks name. */
    public Map<Long, BlogCount> cached(List<Ask> asks) {
        Map<Long, BlogCount> found = new HashMap<>(4 * asks.size());
        Set<Long> missing = new HashSet<>();
        for (Ask ask : asks) {
            for (Long blogId : ask.blogIds()) {
                if (found.computeIfAbsent(blogId, local::getIfPresent) == null) {
                    missing.add(blogId);
                }
            }
        }
        localHits.increment(found.size());
        if (!missing.isEmpty()) {
            // An unreachable node is a miss here; the asks that need it fail at their own script.
            List<BlogCount> counts = shared.read(missing, unreachable -> {});
            for (BlogCount count : counts) {
                found.put(count.blogId(), count);
                keep(count);
            }
            sharedHits.increment(counts.size());
            misses.increment(missing.size() - counts.size());
        }
        return found;
    }

    /** Caches counts that were read from MySQL at {@code readAt} or later. */
    public CompletableFuture<Void> remember(List<BlogCount> counts, long readAt) {
        counts.forEach(this::keep);
        return shared.publish(counts, readAt);
    }

    private void keep(BlogCount count) {
        BlogCount held = local.getIfPresent(count.blogId());
        if (held == null || held.version() <= count.version()) {
            local.put(count.blogId(), count);
        }
    }
}
