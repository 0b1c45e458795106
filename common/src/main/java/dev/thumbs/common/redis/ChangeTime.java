package dev.thumbs.common.redis;

import dev.thumbs.common.api.AskBatch;
import dev.thumbs.common.clock.ClockWatch;
import dev.thumbs.common.clock.PeerClock;
import dev.thumbs.common.model.SteadyClock;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The time that a thumb or unthumb is stored with. Normally a script reads it from Redis's clock, the one clock that
 * all of a partition's changes pass. When that is wrong, the script takes the middle one of this service's, Redis's and
 * MySQL's times, so one wrong clock is outvoted. A short jump of all three, as on one machine, is ignored too.
 */
public final class ChangeTime {

    /** A script may run as late as its deadline. A larger difference is a jump that has not been measured yet. */
    private static final long DELAY_MILLIS = AskBatch.DEADLINE_MILLIS + ClockWatch.TOLERANCE_MILLIS;

    private final RedisClock redis;
    private volatile Clock trusted;

    public ChangeTime(Clock own, RedisClock redis, PeerClock mysql) {
        this.redis = redis;
        this.trusted = new SteadyClock(own);
        // A SteadyClock would take the vote's first result for a jump, so the vote gets a new one.
        CompletableFuture<Void> unused =
                mysql.firstMeasured().thenRun(() -> trusted = new SteadyClock(() -> median(own, mysql)));
    }

    public long millis() {
        return trusted.millis();
    }

    /** What {@code timeOfChange} in {@code lua/clock.lua} takes. */
    public List<Object> arguments(int partition) {
        long now = millis();
        boolean redisIsRight = Math.abs(redis.of(partition).millis() - now) <= ClockWatch.TOLERANCE_MILLIS;
        return List.of(now, redisIsRight ? DELAY_MILLIS : 0);
    }

    private Instant median(Clock own, PeerClock mysql) {
        long first = redis.of(0).skewMillis();
        long second = mysql.skewMillis();
        return own.instant().plusMillis(Math.max(Math.min(first, second), Math.min(Math.max(first, second), 0)));
    }
}
