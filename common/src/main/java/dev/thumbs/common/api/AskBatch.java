package dev.thumbs.common.api;

import java.util.List;

/**
 * Asks that were waiting at the same moment: all reads, or all writes.
 *
 * @param thorough false to answer from the caches and defer the rest; true to consult MySQL and defer nothing
 * @param deadline epoch milliseconds after which Redis, by its own clock, refuses to run the writes
 */
public record AskBatch(boolean thorough, long deadline, List<Ask> asks) {

    public static final int MAX_ASKS = 512;

    /** How long a write has to reach Redis. */
    public static final long DEADLINE_MILLIS = 2000;

    /** How far off a measurement of Redis's clock may be. "Outcome unknown" is said only this long after the deadline. */
    public static final long SKEW_MILLIS = 500;
}
