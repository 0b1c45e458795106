package dev.thumbs.executor.sync;

import dev.thumbs.common.redis.Buckets;
import dev.thumbs.executor.jobs.Slice;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Chooses the partitions that need syncing, locks them and runs the steps. */
@Component
class Sync {

    /** How long a pass keeps its locks while its buckets have more. Other partitions wait at most this long. */
    private static final Duration LONGEST_HOLD = Duration.ofSeconds(1);
    /** The most chunks in one transaction. */
    private static final int MOST_PARTITIONS = 16;

    private static final long DEEP_BACKLOG = 32_000;

    private final Buckets buckets;
    private final PartitionLocks locks;
    private final SyncSteps steps;
    private final CountPublisher counts;
    private final PauseSwitch pause;

    Sync(Buckets buckets, PartitionLocks locks, SyncSteps steps, CountPublisher counts, PauseSwitch pause) {
        this.buckets = buckets;
        this.locks = locks;
        this.steps = steps;
        this.counts = counts;
        this.pause = pause;
    }

    /** Makes one pass over the wanted partitions that have work, and returns them. Failures go into the tally. */
    List<Integer> pass(Predicate<Buckets.Status> wanted, Tally tally) {
        if (pause.isOn()) {
            return List.of();
        }
        List<Buckets.Status> reachable = buckets.status(tally::failed);
        counts.catchUp(reachable);
        List<Buckets.Status> waiting = reachable.stream()
                .filter(status -> status.pending() > 0 && wanted.test(status))
                .toList();
        List<Integer> due = waiting.stream().map(Buckets.Status::partition).toList();
        if (waiting.stream().mapToLong(Buckets.Status::pending).sum() < DEEP_BACKLOG || due.size() < 2) {
            lockAndDrain(due, tally);
            return due;
        }
        // Two halves at once, so that MySQL works on one while Redis works on the other.
        Tally other = new Tally();
        CompletableFuture<Void> half = CompletableFuture.runAsync(
                () -> lockAndDrain(due.subList(0, due.size() / 2), other),
                task -> new Thread(task, "sync-half").start());
        lockAndDrain(due.subList(due.size() / 2, due.size()), tally);
        half.join();
        tally.add(other);
        return due;
    }

    private void lockAndDrain(List<Integer> partitions, Tally tally) {
        for (int from = 0; from < partitions.size(); from += MOST_PARTITIONS) {
            List<Integer> some = partitions.subList(from, Math.min(partitions.size(), from + MOST_PARTITIONS));
            locks.holding(some, tally, granted -> drain(granted, tally));
        }
    }

    private void drain(List<Integer> partitions, Tally tally) {
        Slice hold = new Slice(LONGEST_HOLD);
        try {
            List<Integer> unfinished = partitions;
            while (!unfinished.isEmpty() && hold.hasTime()) {
                unfinished = steps.sync(unfinished, tally);
            }
        } catch (RuntimeException failure) {
            tally.failed(failure);
        }
    }

    /** A run's result. */
    String conclude(Tally tally) {
        return (pause.isOn() ? "paused by " + PauseSwitch.DATA_ID + " in Nacos; " : "") + tally.conclude();
    }
}
