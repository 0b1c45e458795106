package dev.thumbs.gateway.clock;

import dev.thumbs.common.clock.PeerClock;
import java.time.Instant;
import java.time.InstantSource;

/** Redis's time. Redis enforces the deadlines of writes, so they are set by its clock and not by this machine's. */
public final class DeadlineClock implements InstantSource {
    final PeerClock redis;

    DeadlineClock(PeerClock redis) {
        this.redis = redis;
    }

    @Override
    public long millis() {
        return redis.millis();
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(millis());
    }
}
