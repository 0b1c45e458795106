package dev.thumbs.executor.sync;

import dev.thumbs.executor.jobs.Job;
import dev.thumbs.executor.jobs.Run;
import java.time.Duration;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Syncs a shard's partitions a few times a second until the next trigger is due. */
@Component
class BucketSync implements Job {

    private static final Duration PERIOD = Duration.ofSeconds(10);
    private static final Duration PASS = Duration.ofMillis(400);

    private final Sync sync;

    BucketSync(Sync sync) {
        this.sync = sync;
    }

    @Override
    public String name() {
        return "bucketSync";
    }

    @Override
    public Optional<Duration> period() {
        return Optional.of(PERIOD);
    }

    @Override
    public String run(Run run) throws InterruptedException {
        Tally tally = new Tally();
        // The slice ends one pass early, so the next run's first pass keeps the rhythm.
        long end = System.nanoTime()
                + PERIOD.minus(PASS.multipliedBy(3).dividedBy(2)).toNanos();
        while (true) {
            long start = System.nanoTime();
            sync.pass(status -> run.owns(status.partition()), tally);
            if (!run.scheduled() || start - end >= 0 || System.nanoTime() - end >= PASS.toNanos() / 2) {
                return sync.conclude(tally);
            }
            Sync.pace(start, PASS);
        }
    }
}
