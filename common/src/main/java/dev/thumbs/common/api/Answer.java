package dev.thumbs.common.api;

/**
 * The result of one {@link Ask}.
 *
 * @param flags for each blog, {@link #YES}, {@link #NO} or {@link #UNKNOWN}: whether the user had thumbed it.
 *     For a write this is the state before it
 * @param counts for each blog, the count that this user should see, {@link #UNKNOWN_COUNT} or {@link BlogCount#GONE}
 */
public record Answer(Outcome outcome, long loadToken, String flags, long[] counts) {

    public static final char YES = '1';
    public static final char NO = '0';
    public static final char UNKNOWN = '?';
    public static final long UNKNOWN_COUNT = -2;

    private static final long[] NO_COUNTS = {};

    /** How an ask ended. Only {@link #DONE} has flags and counts. */
    public enum Outcome {
        /** Answered. A write is durable, unless its blog is {@link BlogCount#GONE}: then nothing was written. */
        DONE,
        /** Nothing was written. Ask again in a thorough batch, with the load token. */
        DEFERRED,
        /** Nothing was written: the backlog is at its limit, or Redis at its memory limit. */
        BACKLOG_FULL,
        /** Nothing was written: Redis is out of reach, or the deadline had passed. */
        UNAVAILABLE,
        /** The write may have happened, or may still happen until the deadline. */
        IN_DOUBT
    }

    public static Answer done(String flags, long[] counts) {
        return new Answer(Outcome.DONE, 0, flags, counts);
    }

    public static Answer deferred(long loadToken) {
        return new Answer(Outcome.DEFERRED, loadToken, "", NO_COUNTS);
    }

    public static Answer failed(Outcome outcome) {
        return new Answer(outcome, 0, "", NO_COUNTS);
    }
}
