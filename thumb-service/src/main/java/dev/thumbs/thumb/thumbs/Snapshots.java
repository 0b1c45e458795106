package dev.thumbs.thumb.thumbs;

import dev.thumbs.common.api.Ask;
import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.api.Lookup;
import dev.thumbs.common.client.Ledger;
import dev.thumbs.common.model.Problem;
import dev.thumbs.thumb.counts.Counts;
import dev.thumbs.thumb.state.RecordLoads;
import dev.thumbs.thumb.state.RecordLoads.Load;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** Reads from MySQL, in one call, all that a thorough batch needs, and leaves it in the caches for the next one. */
@Component
public class Snapshots {

    private final Clock clock;
    private final Ledger ledger;
    private final Counts counts;
    private final RecordLoads records;
    private final Counter failures;

    public Snapshots(Ledger ledger, Counts counts, RecordLoads records, Clock clock, MeterRegistry metrics) {
        this.clock = clock;
        this.ledger = ledger;
        this.counts = counts;
        this.records = records;
        this.failures = metrics.counter("thumbs.lookup.failures");
    }

    /** Empty while blog-service is away. */
    Optional<Basis> take(List<Ask> asks) {
        Map<Long, Long> tokens = new HashMap<>();
        for (Ask ask : asks) {
            if (ask.loadToken() != 0) {
                tokens.put(ask.userId(), ask.loadToken());
            }
        }
        Lookup lookup =
                lookupFor(asks, tokens.keySet().stream().mapToLong(id -> id).toArray());
        long readAt = clock.millis();
        Lookup.Result result;
        try {
            result = ledger.lookUp(lookup);
        } catch (Problem away) {
            failures.increment();
            return Optional.empty();
        }

        List<Load> loads = new ArrayList<>();
        for (long userId : lookup.loadUserIds()) {
            loads.add(new Load(
                    userId, tokens.getOrDefault(userId, 0L), result.loads().get(loads.size())));
        }
        // The answers do not wait for these. If one fails, the next request misses again.
        CompletableFuture<Void> unused =
                CompletableFuture.allOf(records.fill(loads), counts.remember(result.counts(), readAt));

        Map<Long, BlogCount> byBlog = new HashMap<>();
        result.counts().forEach(count -> byBlog.put(count.blogId(), count));
        return Optional.of(new Basis(byBlog, result.rows()));
    }

    private static Lookup lookupFor(List<Ask> asks, long[] loadUserIds) {
        int pairs = asks.stream().mapToInt(ask -> ask.blogIds().length).sum();
        long[] userIds = new long[pairs];
        long[] blogIds = new long[pairs];
        int pair = 0;
        for (Ask ask : asks) {
            for (long blogId : ask.blogIds()) {
                userIds[pair] = ask.userId();
                blogIds[pair++] = blogId;
            }
        }
        return new Lookup(userIds, blogIds, loadUserIds, RecordLoads.LIMIT);
    }
}
