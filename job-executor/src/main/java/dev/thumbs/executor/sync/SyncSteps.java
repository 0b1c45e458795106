package dev.thumbs.executor.sync;

import dev.thumbs.common.api.Applied;
import dev.thumbs.common.client.Ledger;
import dev.thumbs.common.redis.RedisFailure;
import dev.thumbs.common.redis.Scripts;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** The six steps, for one chunk of each of several partitions. Stopping after any of them loses and doubles nothing. */
@Component
class SyncSteps {

    private static final int CHUNK = 1000;

    private static final String REFUSALS = "thumbs.sync.fence.refusals";

    private final Clock clock;
    private final Ledger ledger;
    private final SealedBuckets buckets;
    private final CountPublisher counts;
    private final HottestBlogs hottest;
    private final MeterRegistry metrics;

    SyncSteps(
            Ledger ledger,
            SealedBuckets buckets,
            CountPublisher counts,
            HottestBlogs hottest,
            Clock clock,
            MeterRegistry metrics) {
        this.clock = clock;
        this.ledger = ledger;
        this.buckets = buckets;
        this.counts = counts;
        this.hottest = hottest;
        this.metrics = metrics;
        metrics.counter(REFUSALS); // A rate needs the series to exist before the first refusal.
    }

    /** Returns the partitions that should go again at once, as their sealed bucket has more. */
    List<Integer> sync(List<Integer> partitions, Tally tally) {
        List<Taken> chunks = take(partitions, fences(), tally);
        if (chunks.isEmpty()) {
            return List.of();
        }
        long sentAt = clock.millis();
        Applied applied = apply(chunks);
        Set<Long> unpublished = publish(applied, sentAt, tally);
        return settle(chunks, applied, unpublished, tally);
    }

    private long[] fences() {
        return ledger.fences();
    }

    private List<Taken> take(List<Integer> partitions, long[] fences, Tally tally) {
        List<CompletableFuture<Optional<Taken>>> replies = partitions.stream()
                .map(partition -> buckets.take(partition, fences[partition], CHUNK))
                .toList();
        return Scripts.awaitEach(replies, tally::failed).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private Applied apply(List<Taken> chunks) {
        return metrics.timer("thumbs.sync.apply")
                .record(() -> ledger.apply(chunks.stream().map(Taken::chunk).toList()));
    }

    private Set<Long> publish(Applied applied, long sentAt, Tally tally) {
        return counts.publish(applied.counts(), sentAt, tally::failed);
    }

    /** One partition at a time, so that users' scripts get their turn in between. */
    private List<Integer> settle(List<Taken> chunks, Applied applied, Set<Long> unpublished, Tally tally) {
        Map<Long, Long> versions = new HashMap<>(2 * applied.counts().size());
        applied.counts().forEach(count -> versions.put(count.blogId(), count.version()));
        List<Integer> unfinished = new ArrayList<>();
        for (int i = 0; i < chunks.size(); i++) {
            Taken chunk = chunks.get(i);
            Applied.Result result = applied.chunks().get(i);
            if (!result.accepted()) {
                tally.refused += count(REFUSALS, 1);
                continue;
            }
            tally.changed += count("thumbs.sync.changes", result.changed());
            try {
                if (Scripts.await(buckets.settle(chunk, result, versions, unpublished))) {
                    hottest.count(chunk.entries());
                    tally.partitions.add(chunk.partition());
                    tally.entries += count("thumbs.sync.entries", chunk.length());
                    tally.dropped += count("thumbs.sync.dropped", result.dropped().length);
                    tally.setAside += chunk.unreadable().size();
                    if (chunk.length() < chunk.bucketSize()) {
                        unfinished.add(chunk.partition());
                    }
                }
            } catch (RedisFailure failure) {
                tally.failed(failure);
            }
        }
        return unfinished;
    }

    private int count(String counter, int amount) {
        metrics.counter(counter).increment(amount);
        return amount;
    }
}
