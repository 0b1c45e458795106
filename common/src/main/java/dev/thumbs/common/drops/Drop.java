package dev.thumbs.common.drops;

import dev.thumbs.common.model.Problem;
import java.time.Instant;

/**
 * A drop as MySQL has it. Its terms never change. Times are epoch milliseconds.
 *
 * @param returned how many claims have ended without a reward. It only rises
 * @param withdrawn whether its blog was deleted
 */
public record Drop(
        long id,
        long blogId,
        String title,
        int stock,
        long opensAt,
        long closesAt,
        int holdSeconds,
        long held,
        long confirmed,
        long returned,
        boolean withdrawn) {

    /** A drop in the public API. */
    public record View(
            String id,
            String blogId,
            String title,
            int stock,
            long remaining,
            Instant opensAt,
            Instant closesAt,
            int holdSeconds,
            Instant serverTime) {}

    public static Problem unknown(long dropId) {
        return new Problem(404, "drop_not_found", "There is no drop " + dropId + ".");
    }

    public long remaining() {
        return stock - held - confirmed;
    }

    /** When a claim made at that time can no longer be confirmed. */
    public long expiryOf(long claimedAt) {
        return claimedAt + 1000L * holdSeconds;
    }

    public View view(long remaining, long now) {
        return new View(
                Long.toString(id),
                Long.toString(blogId),
                title,
                stock,
                remaining,
                Instant.ofEpochMilli(opensAt),
                Instant.ofEpochMilli(closesAt),
                holdSeconds,
                Instant.ofEpochMilli(now));
    }
}
