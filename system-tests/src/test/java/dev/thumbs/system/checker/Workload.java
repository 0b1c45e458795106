package dev.thumbs.system.checker;

import java.time.Duration;

/**
 * The size and pace of a checked load.
 *
 * @param blogs how many blogs all users share; the first is viral
 * @param perSecond the rate of actions if answers took no time
 * @param seed decides each user's choices, though not how they interleave
 */
public record Workload(int users, int blogs, int perSecond, long seed) {

    /** This many users also have a blog that nobody else thumbs, so that its count is known at every moment. */
    static final int OWNERS = 50;

    static final int AUTHORS = 5;

    private static final int RATE = Integer.getInteger("thumbs.rate", 1000);

    /** Keeps each user under the gateway's 20 writes a second. */
    private static final long MIN_PAUSE_MILLIS = 55;

    public static Workload moderate() {
        return new Workload(Math.max(2 * OWNERS, RATE * 3 / 10), 150, RATE, Long.getLong("thumbs.seed", 1));
    }

    /** A pause between one user's actions, for a fraction from 0 to 1. Most are short, to land inside a sync. */
    Duration pause(double fraction) {
        long spread = Math.max(0, 1000L * users / perSecond - MIN_PAUSE_MILLIS);
        return Duration.ofMillis(MIN_PAUSE_MILLIS + (long) (3 * spread * fraction * fraction));
    }
}
