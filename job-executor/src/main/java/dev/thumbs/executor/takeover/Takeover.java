package dev.thumbs.executor.takeover;

import dev.thumbs.executor.jobs.Job;
import dev.thumbs.executor.jobs.JobThreads;
import dev.thumbs.executor.jobs.Jobs;
import dev.thumbs.executor.jobs.Peers;
import dev.thumbs.executor.jobs.Run;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Watches each recurring job's leases, and runs the job for the partitions that nobody holds. */
@Component
class Takeover extends JobThreads {

    private static final Logger LOG = LoggerFactory.getLogger(Takeover.class);
    private static final int LOOKS_PER_GRACE = 8;
    /** Of one job on this executor. Runs that hang must not pile up. */
    private static final int MOST_RUNS = 4;

    private final Jobs jobs;
    private final LeaseStore store;
    private final Peers peers;
    private final MeterRegistry meters;

    Takeover(Jobs jobs, LeaseStore store, Peers peers, MeterRegistry meters) {
        super("takeover-");
        this.jobs = jobs;
        this.store = store;
        this.peers = peers;
        this.meters = meters;
    }

    @Override
    protected void startThreads() {
        for (Job job : jobs.all()) {
            Schedule.of(job).ifPresent(schedule -> fork(() -> watch(schedule)));
        }
    }

    private void watch(Schedule schedule) throws InterruptedException {
        Counter takeovers =
                meters.counter("thumbs.job.takeovers", "handler", schedule.job().name());
        Semaphore runs = new Semaphore(MOST_RUNS);
        // After a start the scheduler has the first turn, which also keeps a daily job out of start-up.
        Thread.sleep(schedule.grace().toMillis());
        List<Integer> lapsedBefore = List.of();
        while (isRunning()) {
            runs.acquire();
            List<Integer> lapsed = store.lapsed(schedule);
            Lease lease = Lease.forTakeover(store, schedule, choose(lapsed, lapsedBefore));
            lapsedBefore = lapsed;
            if (lease.partitions().isEmpty()) {
                runs.release();
            } else {
                takeovers.increment();
                fork(() -> {
                    try {
                        run(schedule.job(), lease);
                    } finally {
                        runs.release();
                    }
                });
            }
            Thread.sleep(schedule.grace().toMillis() / LOOKS_PER_GRACE);
        }
    }

    /** Another executor's partitions wait for a second look, so that the executors that are alive share the work. */
    private List<Integer> choose(List<Integer> lapsed, List<Integer> lapsedBefore) {
        if (lapsed.isEmpty()) {
            return lapsed;
        }
        Peers.Shard own = peers.shard();
        return lapsed.stream()
                .filter(partition -> own.has(partition) || lapsedBefore.contains(partition))
                .toList();
    }

    private void run(Job job, Lease lease) throws InterruptedException {
        String title = job.name() + ", taken over for partitions " + lease.partitions();
        Run run = new Run(
                "",
                0,
                1,
                true,
                line -> LOG.info("{}: {}", job.name(), Jobs.oneLine(line)),
                partition -> lease.partitions().contains(partition));
        try {
            LOG.info("{}: {}", title, Jobs.oneLine(jobs.run(job, run, lease)));
        } catch (RuntimeException e) {
            LOG.warn("{}, failed: {}", title, Jobs.cause(e));
        }
    }
}
