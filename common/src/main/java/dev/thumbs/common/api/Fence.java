package dev.thumbs.common.api;

import java.util.concurrent.ThreadLocalRandom;

/**
 * The two parts of a partition's fence. The high bits count the chunks that MySQL has applied, so a fence with fewer
 * than the sync has settled shows that MySQL went back. The low bits are random, so a MySQL that went back and caught
 * up again does not repeat a fence that a paused executor still holds.
 */
public final class Fence {
    private static final int RANDOM_BITS = 26;
    private static final long RANDOM_MASK = (1L << RANDOM_BITS) - 1;

    private Fence() {}

    /** How many chunks had been applied when this was the fence. */
    public static long chunks(long fence) {
        return fence >> RANDOM_BITS;
    }

    /** The fence after one more chunk. */
    public static long afterChunk(long fence) {
        return renewed(fence + (1L << RANDOM_BITS));
    }

    /** Another fence with the same number of chunks. */
    public static long renewed(long fence) {
        return fence ^ ThreadLocalRandom.current().nextLong(1, RANDOM_MASK + 1);
    }
}
