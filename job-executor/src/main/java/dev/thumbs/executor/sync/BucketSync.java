package dev.thumbs.executor.sync;

import dev.thumbs.executor.jobs.Job;
import dev.thumbs.executor.jobs.Run;
import dev.thumbs.executor.jobs.Slice;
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
        // The slice ends half a pass early, so the next run's first pass keeps the rhythm.
        Slice slice = new Slice(PERIOD.minus(PASS.dividedBy(2)));
        do {
            sync.pass(status -> run.owns(status.partition()), tally);
        } while (run.scheduled() && slice.nextPass(PASS));
        return sync.conclude(tally);
    }
}
