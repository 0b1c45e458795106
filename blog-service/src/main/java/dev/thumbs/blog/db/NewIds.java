package dev.thumbs.blog.db;

import java.time.Clock;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.stereotype.Component;

/**
 * Time-ordered ids: epoch milliseconds, then 20 bits of sequence. The last one is kept in MySQL, so they stay unique
 * and rising across instances and when a clock steps back. Until the clock has caught up, they rise by random steps:
 * otherwise a MySQL that lost its last transactions would give a lost account's id, and so its tokens, to the next one.
 */
@Component
public final class NewIds {

    public static final int SEQUENCE_BITS = 20;

    private final Counters counters;
    private final Clock clock;

    NewIds(Counters counters, Clock clock) {
        this.counters = counters;
        this.clock = clock;
    }

    /** Call it first in the transaction that stores the id. */
    public long next() {
        long step = ThreadLocalRandom.current().nextLong(1, 1L << SEQUENCE_BITS);
        counters.raise(Counters.Name.LAST_ID, step, clock.millis() << SEQUENCE_BITS);
        return counters.hold(Counters.Name.LAST_ID);
    }
}
