package dev.thumbs.blog.db;

import java.time.Clock;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Bounds on the present, for decisions that a wrong clock would make for good. MySQL keeps a time that follows the
 * system clock forwards only, and by at most ten seconds each second. So a clock that is a month ahead for a minute
 * moves it by ten minutes, even if this process starts during that minute. After a downtime it lags for a while.
 */
@Component
@DependsOnDatabaseInitialization
public final class PacedClock implements InitializingBean {
    private static final Logger LOG = LoggerFactory.getLogger(PacedClock.class);
    private static final Duration LONGEST_STEP = Duration.ofSeconds(10);

    private final Counters counters;
    private final Clock clock;
    private volatile long paced;

    PacedClock(Counters counters, Clock clock) {
        this.counters = counters;
        this.clock = clock;
    }

    /** Epoch milliseconds that have passed, even if the system clock is ahead. */
    public long earliest() {
        return Math.min(clock.millis(), paced);
    }

    /** Epoch milliseconds that the present has not passed, even if the system clock is behind. */
    public long latest() {
        return Math.max(clock.millis(), paced);
    }

    @Override
    public void afterPropertiesSet() {
        counters.setOnce(Counters.Name.PACED_TIME, clock.millis());
        paced = counters.hold(Counters.Name.PACED_TIME);
    }

    @Scheduled(fixedDelay = 1000)
    void step() {
        try {
            counters.approach(Counters.Name.PACED_TIME, clock.millis(), LONGEST_STEP.toMillis());
            paced = counters.hold(Counters.Name.PACED_TIME);
        } catch (DataAccessException away) {
            LOG.debug("The paced time stands still", away);
        }
    }
}
