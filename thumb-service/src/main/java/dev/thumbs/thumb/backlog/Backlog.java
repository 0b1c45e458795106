package dev.thumbs.thumb.backlog;

import dev.thumbs.common.redis.Buckets;
import java.util.List;

/** What is waiting for the sync, as {@code GET /api/admin/sync} tells it. */
record Backlog(long pending, long setAside, long oldestAgeMillis, List<Partition> partitions) {

    record Partition(int partition, long pending, long setAside, long oldestAgeMillis) {}

    static Backlog of(List<Buckets.Status> statuses) {
        List<Partition> all = statuses.stream()
                .map(status ->
                        new Partition(status.partition(), status.pending(), status.setAside(), status.ageMillis()))
                .toList();
        return new Backlog(
                all.stream().mapToLong(Partition::pending).sum(),
                all.stream().mapToLong(Partition::setAside).sum(),
                all.stream().mapToLong(Partition::oldestAgeMillis).max().orElse(0),
                all);
    }
}
