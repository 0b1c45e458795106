package dev.thumbs.executor.timer;

import dev.thumbs.executor.jobs.Job;
import dev.thumbs.executor.jobs.JobThreads;
import dev.thumbs.executor.jobs.Jobs;
import dev.thumbs.executor.jobs.Peers;
import dev.thumbs.executor.jobs.Run;
import dev.thumbs.executor.xxljob.XxlSettings;
import java.time.Clock;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.springframework.stereotype.Component;

/**
 * Stands in for XXL-Job admin when none is configured. Each job has a thread, and is due at whole multiples of its
 * period since 1970. So executors agree on the moment without talking, and a restart neither repeats nor postpones a
 * daily job.
 */
@Component
class JobTimer extends JobThreads {

    private static final Logger LOG = LoggerFactory.getLogger(JobTimer.class);
    private static final Duration FREQUENT = Duration.ofMinutes(1);

    private final Jobs jobs;
    private final Peers peers;
    private final Clock clock;
    private final XxlSettings xxl;

    JobTimer(Jobs jobs, Peers peers, Clock clock, XxlSettings xxl) {
        super("timer-");
        this.jobs = jobs;
        this.peers = peers;
        this.clock = clock;
        this.xxl = xxl;
    }

    @Override
    public boolean isAutoStartup() {
        return !xxl.hasAdmin();
    }

    @Override
    protected void startThreads() {
        LOG.info("No XXL-Job admin is configured, so this executor's timer runs the jobs");
        for (Job job : jobs.all()) {
            job.period().ifPresent(period -> fork(() -> repeat(job, period)));
        }
    }

    private void repeat(Job job, Duration period) throws InterruptedException {
        boolean frequent = period.compareTo(FREQUENT) <= 0;
        long millis = period.toMillis();
        long lastTick = clock.millis() / millis - (frequent ? 1 : 0);
        while (isRunning()) {
            long now = clock.millis();
            if (now / millis == lastTick) {
                Thread.sleep(millis - now % millis);
            } else { // However many ticks were missed, and whichever way the clock stepped, that makes one run.
                lastTick = now / millis;
                runOnce(job, frequent ? Level.DEBUG : Level.INFO);
            }
        }
    }

    private void runOnce(Job job, Level level) throws InterruptedException {
        Peers.Shard shard = peers.shard();
        Run run = new Run("", shard.index(), shard.total(), true, line -> log(Level.INFO, job, line));
        try {
            log(level, job, "shard " + shard.index() + " of " + shard.total() + ": " + jobs.run(job, run));
        } catch (RuntimeException | Error e) { // Nothing may end this thread, or the job would never run again.
            log(isRunning() ? Level.WARN : Level.DEBUG, job, "failed: " + Jobs.cause(e));
        }
    }

    private static void log(Level level, Job job, String line) {
        LOG.atLevel(level).log("{}: {}", job.name(), Jobs.oneLine(line));
    }
}
