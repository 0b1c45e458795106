package dev.thumbs.thumb.backlog;

import dev.thumbs.common.redis.Buckets;
import dev.thumbs.common.redis.RedisFailure;
import java.util.ArrayList;
import java.util.List;

/**
 * What is waiting for the sync, as {@code GET /api/admin/sync} tells it.
 *
 * @param unreachable the partitions of a cluster whose master is away. The other members leave them out
 */
record Backlog(
        long pending, long setAside, long oldestAgeMillis, List<Partition> partitions, List<Integer> unreachable) {

    record Partition(int partition, long pending, long setAside, long oldestAgeMillis) {}

    /** Fails only if no partition can be reached. */
    static Backlog read(Buckets buckets) {
        List<RedisFailure> failures = new ArrayList<>();
        List<Partition> reached = buckets.status(failures::add).stream()
                .map(status ->
                        new Partition(status.partition(), status.pending(), status.setAside(), status.ageMillis()))
                .toList();
        if (reached.isEmpty()) {
            throw failures.get(0);
        }
        List<Integer> unreachable = new ArrayList<>(buckets.partitions());
        reached.forEach(each -> unreachable.remove(Integer.valueOf(each.partition())));
        return new Backlog(
                reached.stream().mapToLong(Partition::pending).sum(),
                reached.stream().mapToLong(Partition::setAside).sum(),
                reached.stream().mapToLong(Partition::oldestAgeMillis).max().orElse(0),
                reached,
                unreachable);
    }
}
