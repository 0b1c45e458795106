package dev.thumbs.common.redis;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** The partitions that one script can reach together, and so fail together: all of them, or on a cluster each alone. */
final class PartitionGroups {
    private static final long SHORT_WAIT_MILLIS = 150;

    final List<List<Integer>> all;
    private final Set<Integer> failing = ConcurrentHashMap.newKeySet();

    PartitionGroups(Scripts scripts, Keys keys) {
        this.all = of(scripts, keys);
    }

    static List<List<Integer>> of(Scripts scripts, Keys keys) {
        return scripts.split(
                IntStream.range(0, keys.partitions().count()).boxed().toList(), p -> p, p -> 1);
    }

    /**
     * Gives up early on a call to a cluster's partition whose last call failed. Otherwise a master that has gone silent
     * would cost every pass over the partitions a whole time-out. The call itself goes on, and may clear the partition.
     */
    <T> CompletableFuture<T> impatient(int partition, CompletableFuture<T> call) {
        if (all.size() == 1) {
            return call;
        }
        CompletableFuture<T> watched = call.whenComplete((result, failure) -> {
            if (failure == null) {
                failing.remove(partition);
            } else {
                failing.add(partition);
            }
        });
        return failing.contains(partition)
                ? watched.copy().orTimeout(SHORT_WAIT_MILLIS, TimeUnit.MILLISECONDS)
                : watched;
    }
}
