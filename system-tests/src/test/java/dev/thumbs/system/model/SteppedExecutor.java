package dev.thumbs.system.model;

import dev.thumbs.common.api.Applied;
import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.api.Chunk;
import dev.thumbs.executor.sync.Taken;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** An executor with no lock that makes one sync step at a time, so that anything can happen between two. */
final class SteppedExecutor {

    private final Rig rig;
    private int step;
    private int partition;
    private long fence;
    private Taken taken;
    private Applied applied;
    private long appliedAt;
    private Chunk lastSent;
    int refusals;
    int lateSettlements;

    SteppedExecutor(Rig rig) {
        this.rig = rig;
    }

    /** The arguments count only for the steps that choose a partition and read a chunk. */
    void step(int nextPartition, int chunkSize) {
        switch (step++) {
            case 0 -> {
                partition = nextPartition;
                fence = rig.ledger.fences()[partition];
            }
            case 1 -> {
                taken = rig.sealed.take(partition, fence, chunkSize).join().orElse(null);
                if (taken == null) {
                    crash();
                }
            }
            case 2 -> {
                lastSent = taken.chunk();
                appliedAt = System.currentTimeMillis();
                applied = rig.ledger.apply(List.of(lastSent));
                if (!applied.chunks().get(0).accepted()) {
                    refusals++;
                    crash();
                }
            }
            case 3 -> rig.countCache.publish(applied.counts(), appliedAt).join();
            default -> {
                Map<Long, Long> versions =
                        applied.counts().stream().collect(Collectors.toMap(BlogCount::blogId, BlogCount::version));
                if (!rig.sealed
                        .settle(taken, applied.chunks().get(0), versions, Set.of())
                        .join()) {
                    lateSettlements++;
                }
                crash();
            }
        }
    }

    void crash() {
        step = 0;
    }

    /** The network delivers the last request to blog-service a second time. */
    void resend() {
        if (lastSent != null) {
            rig.ledger.apply(List.of(lastSent));
        }
    }

    /** What it read from MySQL is now older than a cached count may live. */
    void age() {
        appliedAt -= 3_600_000;
    }

    void drain(int onePartition) {
        while (step > 0 || rig.buckets.status(onePartition).pending() > 0) {
            step(onePartition, 1000);
        }
    }
}
