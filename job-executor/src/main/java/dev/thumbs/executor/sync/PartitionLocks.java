package dev.thumbs.executor.sync;

import dev.thumbs.common.redis.Keys;
import dev.thumbs.common.redis.RedisFailure;
import dev.thumbs.common.redis.Scripts;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * The partitions' Redisson locks, with the watchdog on. They only keep two executors from doing the same work: the
 * fence makes it harmless to lose one, or to go without.
 */
@Component
class PartitionLocks {

    private static final Logger LOG = LoggerFactory.getLogger(PartitionLocks.class);
    private static final CompletionStage<Boolean> NOT_FORCED = CompletableFuture.completedStage(false);

    private final RedissonClient redis;
    private final Keys keys;
    /** Locks belong to a holder number, not to a thread, so an interrupted thread can still release them. */
    private final AtomicLong holders = new AtomicLong();

    PartitionLocks(RedissonClient redis, Keys keys) {
        this.redis = redis;
        this.keys = keys;
    }

    /** Does the work on those of the partitions that are free, holding their locks. It waits for none. */
    void holding(List<Integer> partitions, Tally tally, Consumer<List<Integer>> work) {
        long holder = holders.incrementAndGet();
        List<CompletableFuture<Boolean>> attempts = partitions.stream()
                .map(partition -> tryLock(lock(partition), holder))
                .toList();
        List<Integer> granted = new ArrayList<>();
        for (int i = 0; i < partitions.size(); i++) {
            try {
                if (Scripts.await(attempts.get(i))) {
                    granted.add(partitions.get(i));
                }
            } catch (RedisFailure failure) {
                if (failure.kind() == RedisFailure.Kind.FULL) {
                    granted.add(partitions.get(i)); // Only the sync can make room again.
                } else {
                    tally.failed(failure);
                }
            }
        }
        try {
            work.accept(granted);
        } finally {
            // A lock that can't be released was lost already, or ends with its lease.
            granted.stream()
                    .map(partition -> lock(partition)
                            .unlockAsync(holder)
                            .toCompletableFuture()
                            .exceptionally(PartitionLocks::logUnreleased))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }

    /** A lease that was granted while Redis's clock was ahead would outlast a dead holder by days, so it is ended. */
    private CompletableFuture<Boolean> tryLock(RLock lock, long holder) {
        long lease = redis.getConfig().getLockWatchdogTimeout();
        return lock.tryLockAsync(holder)
                .toCompletableFuture()
                .thenCompose(granted -> granted
                        ? CompletableFuture.completedFuture(true)
                        : lock.remainTimeToLiveAsync()
                                .thenCompose(left -> left > lease ? lock.forceUnlockAsync() : NOT_FORCED)
                                .thenApply(forced -> false));
    }

    private static @Nullable Void logUnreleased(Throwable cause) {
        LOG.warn(
                "A partition's lock was not released: {}",
                RedisFailure.of(cause).getMessage());
        return null;
    }

    private RLock lock(int partition) {
        return redis.getLock(keys.lock(partition));
    }
}
