package dev.thumbs.blog.ledger;

import java.time.Duration;

/**
 * A blog's weight for trending: the sum of its thumbs' weights, each of which halves every 12 hours. It is stored in
 * fixed point as of the start of a day, so that it needs no upkeep as time passes.
 */
public final class Heat {

    /** The weight of a thumb given at the start of the day. */
    public static final long UNIT = 1L << 24;

    public static final int HALVINGS_A_DAY = 2;

    private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

    private Heat() {}

    public static long dayOf(long millis) {
        return millis / DAY_MILLIS;
    }

    /** A thumb's weight as of a day that is not before the thumb's own. */
    static long of(long thumbedAt, long day) {
        return Math.round(UNIT * Math.pow(2, HALVINGS_A_DAY * ((double) (thumbedAt - day * DAY_MILLIS) / DAY_MILLIS)));
    }

    static long after(long days, long heat) {
        return heat >> Math.min(days * HALVINGS_A_DAY, Long.SIZE - 1);
    }
}
