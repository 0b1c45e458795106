package dev.thumbs.executor.takeover;

import dev.thumbs.executor.jobs.Job;
import java.time.Duration;
import java.util.Optional;

/** How often a recurring job is due, and how late it may be. */
record Schedule(Job job, Duration period) {

    private static final long LEAST_GRACE_MILLIS = 3000;

    static Optional<Schedule> of(Job job) {
        return job.period().map(period -> new Schedule(job, period));
    }

    /** How long a run may be late, or silent, before it is taken over: a tenth of the period, and 3 s at least. */
    Duration grace() {
        return Duration.ofMillis(Math.max(LEAST_GRACE_MILLIS, period.toMillis() / 10));
    }

    Duration longestLease() {
        return period.plus(grace());
    }
}
