package dev.thumbs.blog.db;

import java.time.Clock;
import org.springframework.stereotype.Component;

/**
 * Time-ordered ids: epoch milliseconds, then 20 bits of sequence. The last one is kept in MySQL, so they stay unique
 * and rising across instances and when a clock steps back.
 */
@Component
public final class NewIds {

    private static final int SEQUENCE_BITS = 20;

    private final Counters counters;
    private final Clock clock;

    NewIds(Counters counters, Clock clock) {
        this.counters = counters;
        this.clock = clock;
    }

    /** Call it first in the transaction that stores the id. */
    public long next() {
        return counters.next(Counters.Name.LAST_ID, clock.millis() << SEQUENCE_BITS);
    }
}
