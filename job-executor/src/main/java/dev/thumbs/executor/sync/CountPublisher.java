package dev.thumbs.executor.sync;

import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.redis.Buckets;
import dev.thumbs.common.redis.CountCache;
import dev.thumbs.common.redis.RedisFailure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/**
 * Publishes the sync's counts. A count lives in its blog's partition, which on a cluster may be away while the users'
 * partitions are well. Such counts wait here for its return, so that what it had cached is not served for long.
 */
@Component
class CountPublisher {

    private record Waiting(CountCache.Unpublished counts, long readAt, long sinceNanos) {}

    private final Queue<Waiting> waiting = new ConcurrentLinkedQueue<>();
    private final CountCache cache;

    CountPublisher(CountCache cache) {
        this.cache = cache;
    }

    /** Answers the blogs whose counts could not be published. */
    Set<Long> publish(List<BlogCount> counts, long readAt, Consumer<RedisFailure> failed) {
        Set<Long> blogIds = new HashSet<>();
        for (CountCache.Unpublished left : cache.publishWherePossible(counts, readAt)) {
            failed.accept(left.failure());
            waiting.add(new Waiting(left, readAt, System.nanoTime()));
            left.counts().forEach(count -> blogIds.add(count.blogId()));
        }
        return blogIds;
    }

    /** Publishes what waits for one of these partitions. Once a count's life is over, so is that of any older one. */
    synchronized void catchUp(List<Buckets.Status> reachable) {
        List<Waiting> due = new ArrayList<>();
        waiting.removeIf(each -> {
            if (System.nanoTime() - each.sinceNanos() > CountCache.LIFE.toNanos()) {
                return true;
            }
            return reachable.stream()
                            .anyMatch(status ->
                                    status.partition() == each.counts().partition())
                    && due.add(each);
        });
        for (int i = 0; i < due.size(); i++) {
            if (!cache.publishWherePossible(
                            due.get(i).counts().counts(), due.get(i).readAt())
                    .isEmpty()) {
                waiting.addAll(due.subList(i, due.size()));
                return;
            }
        }
    }
}
