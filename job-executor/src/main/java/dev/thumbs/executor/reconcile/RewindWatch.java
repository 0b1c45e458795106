package dev.thumbs.executor.reconcile;

import dev.thumbs.common.api.Fence;
import dev.thumbs.common.api.Pulse;
import dev.thumbs.common.client.Ledger;
import dev.thumbs.executor.jobs.Run;
import dev.thumbs.executor.reconcile.SeenHistory.Seen;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * Notices a rewind: MySQL has lost committed transactions, in a restore or a failover to a replica that was behind.
 * Redis then remembers what MySQL does not, and every {@link Check} is asked to recover from that.
 *
 * <p>The fences show the loss of even one chunk, and the {@link Pulse} the loss of a second or more of anything else.
 * Neither can catch up unseen: the sync takes nothing from a partition whose fence has gone back.
 */
@Component
class RewindWatch {
    private static final Logger LOG = LoggerFactory.getLogger(RewindWatch.class);

    private final SeenHistory history;
    private final Ledger ledger;
    private final List<Check> checks;
    private final MeterRegistry meters;
    private final Counter rewinds;

    /** A long recovery must not hold up the sync, which waits for the next rewind to be noticed. */
    private final ScheduledExecutorService threads =
            Executors.newScheduledThreadPool(2, new CustomizableThreadFactory("rewind-watch-"));

    private volatile List<Seen> unrecovered = List.of();

    RewindWatch(SeenHistory history, Ledger ledger, List<Check> checks, MeterRegistry meters) {
        this.history = history;
        this.ledger = ledger;
        this.checks = checks;
        this.meters = meters;
        this.rewinds = Counter.builder("thumbs.mysql.rewinds")
                .description("How often this executor found that MySQL had lost committed transactions")
                .register(meters);
    }

    @EventListener(ApplicationReadyEvent.class)
    @SuppressWarnings("FutureReturnValueIgnored") // Both tasks catch their failures.
    void start() {
        threads.scheduleWithFixedDelay(this::compare, 0, 1, TimeUnit.SECONDS);
        threads.scheduleWithFixedDelay(this::recover, 0, 200, TimeUnit.MILLISECONDS);
    }

    @EventListener(ContextClosedEvent.class)
    void stop() {
        threads.shutdownNow();
    }

    private void compare() {
        try {
            // Redis is read first, so MySQL can only be further on, unless it went back.
            List<Seen> partitions = history.read();
            if (partitions.isEmpty()) {
                return;
            }
            long seenPulse = partitions.stream().mapToLong(Seen::pulse).max().orElseThrow();
            Pulse pulse = ledger.pulse(seenPulse);
            if (pulse.beats() < seenPulse || partitions.stream().anyMatch(seen -> lostChunks(seen, pulse))) {
                LOG.error("MySQL has lost committed transactions. What Redis remembers of them will be forgotten");
                history.beginRewind(partitions);
                rewinds.increment();
                partitions = history.read();
            } else {
                history.notePulse(partitions.get(0).partition(), pulse.beats());
            }
            unrecovered = partitions.stream().filter(seen -> seen.rewind() != 0).toList();
        } catch (RuntimeException away) {
            LOG.debug("MySQL's history could not be compared with Redis's", away);
        }
    }

    private static boolean lostChunks(Seen seen, Pulse pulse) {
        return Fence.chunks(pulse.fences().get(seen.partition())) < seen.chunks();
    }

    /** Every executor does all of it, so it is finished whichever of them die. */
    private void recover() {
        if (unrecovered.isEmpty()) {
            return;
        }
        try {
            List<Seen> due =
                    history.read().stream().filter(seen -> seen.rewind() != 0).toList();
            if (!due.isEmpty()) {
                Run run = new Run("", 0, 1, false, LOG::info);
                for (Check check : checks) {
                    check.recoverFromRewind(new Inspection(check.kind(), run, true, meters));
                }
                due.forEach(history::endRewind);
                LOG.info("Redis agrees with MySQL again");
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException failure) {
            LOG.warn("The recovery from MySQL's lost transactions will be tried again: {}", failure.getMessage());
        } finally {
            unrecovered = List.of();
        }
    }
}
