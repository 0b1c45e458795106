package dev.thumbs.common.model;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * The time for decisions that can't be undone. It runs on the monotonic timer, and believes a step of the system clock
 * only once that has lasted two minutes. It trusts the clock that it finds at its start.
 */
public final class SteadyClock extends Clock {

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** A smaller difference is drift, which is followed at once. */
    private static final long STEP_MILLIS = 1000;

    private static final long WATCH_MILLIS = 250;
    private static final ScheduledExecutorService WATCHER = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "steady-clock");
        thread.setDaemon(true);
        return thread;
    });

    private final InstantSource system;
    private final LongSupplier timerMillis;
    private volatile long offset;
    private long agreedAt;

    /** Make one for the life of the process: it watches the system clock from then on, to know how long a step lasts. */
    public SteadyClock(InstantSource system) {
        this(system, () -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime()));
        Future<?> unused = WATCHER.scheduleWithFixedDelay(this::compare, 0, WATCH_MILLIS, TimeUnit.MILLISECONDS);
    }

    SteadyClock(InstantSource system, LongSupplier timerMillis) {
        this.system = system;
        this.timerMillis = timerMillis;
        this.agreedAt = timerMillis.getAsLong();
        this.offset = system.millis() - agreedAt;
    }

    synchronized void compare() {
        long timer = timerMillis.getAsLong();
        long seen = system.millis() - timer;
        boolean uninterrupted = timerMillis.getAsLong() - timer <= 1;
        if (uninterrupted && (Math.abs(seen - offset) < STEP_MILLIS || timer - agreedAt >= PATIENCE.toMillis())) {
            offset = seen;
            agreedAt = timer;
        }
    }

    @Override
    public long millis() {
        return timerMillis.getAsLong() + offset;
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(millis());
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException("The platform keeps its times in UTC");
    }
}
