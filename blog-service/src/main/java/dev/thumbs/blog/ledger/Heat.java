package dev.thumbs.blog.ledger;

/**
 * A blog's weight for trending: the sum of its thumbs' weights, each of which halves every 12 hours. It is stored in
 * fixed point as of the start of a day, so that it needs no upkeep as time passes.
 */
public final class Heat {

    /** The weight of a thumb given at the start of the day. */
    public static final long UNIT = 1L << 24;

    public static final int HALVINGS_A_DAY = 2;

    private static final long DAY_MILLIS = 24 * 60 * 60 * 1000L;

    /** Older thumbs round to no weight at all. */
    private static final int DAYS_WITH_WEIGHT = 14;

    /** SQL for the heat of the rows of the blog {@code c} as of {@code #{day}}. Later thumbs have no weight. */
    public static final String OF_ROWS = "(SELECT COALESCE(ROUND(SUM(" + UNIT + " * POW(2, " + HALVINGS_A_DAY
            + " * (t.thumbed_at / " + DAY_MILLIS + "e0 - #{day})))), 0) FROM thumb t WHERE t.blog_id = c.blog_id"
            + " AND t.thumbed_at BETWEEN (#{day} - " + DAYS_WITH_WEIGHT + ") * " + DAY_MILLIS
            + " AND (#{day} + 1) * " + DAY_MILLIS + " - 1)";

    /** SQL for what the thumb {@code t}, if there is one, adds to the heat of the blog {@code c}. */
    public static final String OF_ROW = "IF(t.thumbed_at DIV " + DAY_MILLIS + " <= c.active_day, " + UNIT + " * POW(2, "
            + HALVINGS_A_DAY + " * (t.thumbed_at / " + DAY_MILLIS + "e0 - c.active_day)), 0)";

    private Heat() {}

    public static long dayOf(long millis) {
        return millis / DAY_MILLIS;
    }

    /** A thumb's weight as of a day. One from a later day came from a wrong clock, and has none. */
    static long of(long thumbedAt, long day) {
        if (dayOf(thumbedAt) > day) {
            return 0;
        }
        return Math.round(UNIT * Math.pow(2, HALVINGS_A_DAY * ((double) (thumbedAt - day * DAY_MILLIS) / DAY_MILLIS)));
    }

    /** What is left of some heat, days later. */
    public static long after(long days, long heat) {
        return heat >> Math.min(days * HALVINGS_A_DAY, Long.SIZE - 1);
    }
}
