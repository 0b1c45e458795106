package dev.thumbs.executor.sync;

import dev.thumbs.executor.jobs.Slice;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/**
 * Syncs any partition that has waited too long, whoever owns it. XXL-Job keeps sending a dead executor its shard for up
 * to two minutes, and sends nothing while the admin is down.
 */
@Component
class Takeover implements SmartLifecycle {

    private static final Logger LOG = LoggerFactory.getLogger(Takeover.class);
    private static final long OVERDUE_MILLIS = 3000;
    private static final Duration PASS = Duration.ofMillis(500);
    private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(10);

    private final Sync sync;
    private final Thread thread = new Thread(this::watch, "sync-takeover");

    Takeover(Sync sync) {
        this.sync = sync;
    }

    private void watch() {
        while (true) {
            try {
                watchAWhile();
            } catch (InterruptedException stopped) {
                return;
            } catch (RuntimeException failure) {
                LOG.warn("Overdue partitions could not be synced: {}", failure.getMessage());
            }
        }
    }

    private void watchAWhile() throws InterruptedException {
        Tally tally = new Tally();
        Slice slice = new Slice(BETWEEN_REPORTS);
        while (slice.nextPass(PASS)) {
            sync.pass(status -> status.ageMillis() > OVERDUE_MILLIS, tally);
        }
        String summary = tally.conclude();
        if (tally.entries > 0) {
            LOG.info("Took over overdue partitions: {}", summary);
        }
    }

    @Override
    public void start() {
        thread.start();
    }

    @Override
    public void stop() {
        thread.interrupt();
        try {
            thread.join(Duration.ofSeconds(5).toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean isRunning() {
        return thread.isAlive();
    }
}
