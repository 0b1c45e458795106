package dev.thumbs.executor.takeover;

import dev.thumbs.executor.jobs.RunListener;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * One run's hold on its partitions. It is renewed in the background while the run lasts, so a run never waits for it.
 * A scheduled run takes the partitions from any holder, and a taken-over run yields them.
 */
@SuppressWarnings("FutureReturnValueIgnored") // LeaseStore's calls never fail: they leave out what is unreachable.
final class Lease implements RunListener.Started {

    private static final int RENEWALS_PER_GRACE = 3;

    private final LeaseStore store;
    private final Schedule schedule;
    private final boolean scheduled;
    private final String holder = UUID.randomUUID().toString();
    private final long began = System.nanoTime();
    private volatile List<Integer> partitions;
    private CompletableFuture<?> lastCall = CompletableFuture.completedFuture(null);
    private boolean ended;

    private Lease(LeaseStore store, Schedule schedule, List<Integer> partitions, boolean scheduled) {
        this.store = store;
        this.schedule = schedule;
        this.partitions = partitions;
        this.scheduled = scheduled;
    }

    static Lease forScheduledRun(LeaseStore store, Schedule schedule, List<Integer> partitions) {
        Lease lease = new Lease(store, schedule, partitions, true);
        lease.renew();
        return lease;
    }

    /** Holds those of the partitions that no other executor was quicker to take, which may be none. */
    static Lease forTakeover(LeaseStore store, Schedule schedule, List<Integer> lapsed) {
        Lease lease = new Lease(store, schedule, lapsed, false);
        lease.renew().join();
        return lease;
    }

    List<Integer> partitions() {
        return partitions;
    }

    /**
     * A run that has finished, even by failing, covers its partitions until the next is due, and a scheduler gets the
     * grace on top. The lease of a run that was stopped just lapses.
     */
    @Override
    public synchronized void ended(boolean stopped) {
        ended = true;
        if (!stopped) {
            Duration length = scheduled ? untilNextRun().plus(schedule.grace()) : untilNextRun();
            send(() -> store.hold(schedule, partitions, holder, length, false));
        }
    }

    /** Renewals end when the next run is due, so that a run that hangs is taken over too. */
    private synchronized CompletableFuture<?> renew() {
        if (!ended && !partitions.isEmpty() && !untilNextRun().isNegative()) {
            send(() -> store.hold(schedule, partitions, holder, schedule.grace(), scheduled)
                    .thenAccept(held -> partitions = scheduled ? partitions : held));
            CompletableFuture.delayedExecutor(
                            schedule.grace().toMillis() / RENEWALS_PER_GRACE, TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(this::renew);
        }
        return lastCall;
    }

    /** One call after the other, or a late renewal could shorten the lease that {@link #ended} leaves. */
    private void send(Supplier<CompletableFuture<?>> call) {
        lastCall = lastCall.thenCompose(done -> call.get());
    }

    private Duration untilNextRun() {
        return schedule.period().minusNanos(System.nanoTime() - began);
    }
}
