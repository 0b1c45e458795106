package dev.thumbs.common.redis;

import dev.thumbs.common.clock.PeerClock;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Redis's time. Scripts compare deadlines and expiries with it, so those are given in it, and no service's clock has to
 * agree with Redis's. Each master of a cluster has a clock of its own; deadlines travel in that of partition 0.
 */
public final class RedisClock {
    private final List<PeerClock> clocks = new ArrayList<>();
    private final PeerClock[] byPartition;

    public RedisClock(Scripts scripts, Keys keys, Clock own) {
        Script time = scripts.load("time");
        byPartition = new PeerClock[keys.partitions().count()];
        for (List<Integer> group : PartitionGroups.of(scripts, keys)) {
            int first = group.get(0);
            PeerClock clock = new PeerClock(
                    PeerClock.Peer.REDIS,
                    own,
                    () -> scripts.run(time, first, List.of(keys.meta(first)), List.of())
                            .thenApply(reply -> new Numbers(reply).next()));
            clocks.add(clock);
            group.forEach(partition -> byPartition[partition] = clock);
        }
        clocks.stream().map(PeerClock::measure).toList().forEach(CompletableFuture::join);
    }

    /** Now, on the clock that deadlines travel in. */
    public long millis() {
        return byPartition[0].millis();
    }

    /** A deadline as the partition's master must be told it. */
    public long deadlineIn(int partition, long deadline) {
        PeerClock master = byPartition[partition];
        return master == byPartition[0] ? deadline : deadline - byPartition[0].skewMillis() + master.skewMillis();
    }

    public PeerClock of(int partition) {
        return byPartition[partition];
    }

    public List<PeerClock> all() {
        return List.copyOf(clocks);
    }
}
