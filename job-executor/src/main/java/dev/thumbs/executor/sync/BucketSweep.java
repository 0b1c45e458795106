package dev.thumbs.executor.sync;

import dev.thumbs.common.model.Partitions;
import dev.thumbs.common.redis.Buckets;
import dev.thumbs.executor.jobs.Job;
import dev.thumbs.executor.jobs.Run;
import dev.thumbs.executor.jobs.Slice;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** The compensation pass: syncs all that was waiting when it began, in every partition or in the one it is given. */
@Component
class BucketSweep implements Job {

    private static final Duration PASS = Duration.ofMillis(100);
    private static final Duration LONGEST = Duration.ofSeconds(50);

    private final Sync sync;
    private final Partitions partitions;

    BucketSweep(Sync sync, Partitions partitions) {
        this.sync = sync;
        this.partitions = partitions;
    }

    @Override
    public String name() {
        return "bucketSweep";
    }

    @Override
    public Optional<Duration> period() {
        return Optional.of(Duration.ofMinutes(1));
    }

    @Override
    public String run(Run run) throws InterruptedException {
        Predicate<Buckets.Status> chosen = chosen(run.param().strip());
        Map<Integer, Long> began = new HashMap<>();
        Predicate<Buckets.Status> behind =
                chosen.and(status -> !status.hasSynced(began.merge(status.partition(), status.lastBegun(), Math::min)));
        Tally tally = new Tally();
        Slice slice = new Slice(LONGEST);
        while (true) {
            List<Integer> due = sync.pass(behind, tally);
            String summary = sync.conclude(tally);
            if (due.isEmpty()) {
                return summary;
            }
            if (!slice.nextPass(PASS)) {
                return summary + "; partitions " + due + " have more, which the next run takes";
            }
        }
    }

    private Predicate<Buckets.Status> chosen(String param) {
        if (param.isEmpty()) {
            return status -> true;
        }
        if (!param.matches("[0-9]{1,3}") || Integer.parseInt(param) >= partitions.count()) {
            throw Run.badParam("bucketSweep takes nothing, or a partition from 0 to " + (partitions.count() - 1) + ".");
        }
        int only = Integer.parseInt(param);
        return status -> status.partition() == only;
    }
}
