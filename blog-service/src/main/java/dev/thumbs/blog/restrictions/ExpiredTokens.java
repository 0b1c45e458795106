package dev.thumbs.blog.restrictions;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Forgets signed-out tokens once they have expired. One that was forgotten too early would work again, so a clock that
 * jumps ahead is never believed, however long it stays there: time passes no faster than this process's uptime.
 */
@Component
@EnableScheduling
final class ExpiredTokens {

    private static final Logger LOG = LoggerFactory.getLogger(ExpiredTokens.class);
    private static final int BATCH = 5000;

    /** For gateways whose clocks are behind, and for a clock that is put right soon after this process starts. */
    private static final int MARGIN_MINUTES = 5;

    private final RestrictionMapper mapper;
    private final Clock clock;
    private final Instant startedAt;
    private final long startedAtNanos = System.nanoTime();
    private volatile long before;

    ExpiredTokens(RestrictionMapper mapper, Clock clock) {
        this.mapper = mapper;
        this.clock = clock;
        this.startedAt = clock.instant();
    }

    /** Tokens that expire before this epoch second can be forgotten. */
    long before() {
        return before;
    }

    long advance() {
        Instant byUptime = startedAt.plusNanos(System.nanoTime() - startedAtNanos);
        long now = Math.min(clock.instant().getEpochSecond(), byUptime.getEpochSecond());
        before = now - Duration.ofMinutes(MARGIN_MINUTES).toSeconds();
        return before;
    }

    @Scheduled(initialDelay = MARGIN_MINUTES, fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
    void delete() {
        long second = advance();
        try {
            int deleted;
            do {
                deleted = mapper.deleteTokensExpiredBefore(second, BATCH);
            } while (deleted == BATCH);
        } catch (DataAccessException failure) {
            LOG.warn(
                    "Expired tokens are kept for now: {}",
                    failure.getMostSpecificCause().toString());
        }
    }
}
