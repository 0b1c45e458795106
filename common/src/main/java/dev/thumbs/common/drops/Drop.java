package dev.thumbs.common.drops;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.thumbs.common.model.Problem;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A drop as MySQL has it. Times are epoch milliseconds.
 *
 * @param instructions how winners collect their reward. Only they and the author may see it
 * @param thumbedBefore if set, only older thumbs qualify
 * @param returned how many claims have ended without a reward. It only rises
 * @param withdrawn whether its blog was deleted
 * @param revision rises with every change of the terms
 * @param published whether Redis is known to have this revision
 * @param pendingStock a lower stock that the author has asked for, while the claims in Redis are being counted
 */
public record Drop(
        long id,
        long blogId,
        long authorId,
        String title,
        String instructions,
        int stock,
        long opensAt,
        long closesAt,
        int holdSeconds,
        @Nullable Long thumbedBefore,
        long held,
        long confirmed,
        long returned,
        boolean withdrawn,
        boolean calledOff,
        long revision,
        boolean published,
        @Nullable Integer pendingStock) {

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
            @Nullable Instant thumbedBefore,
            boolean calledOff,
            Instant serverTime,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String instructions) {}

    public static Problem unknown(long dropId) {
        return new Problem(404, "drop_not_found", "There is no drop " + dropId + ".");
    }

    /** Whether it was called off or went with its blog. Neither can be undone. */
    public boolean ended() {
        return withdrawn || calledOff;
    }

    public long remaining() {
        return stock - held - confirmed;
    }

    /** The stock that Redis may hand out. */
    public int offered() {
        return pendingStock == null ? stock : pendingStock;
    }

    /** When a claim made at that time can no longer be confirmed. */
    public long expiryOf(long claimedAt) {
        return claimedAt + 1000L * holdSeconds;
    }

    /** What anyone may see. */
    public View view(long remaining, long now) {
        return view(remaining, now, null);
    }

    public View authorsView(long remaining, long now) {
        return view(remaining, now, instructions);
    }

    private View view(long remaining, long now, @Nullable String shownInstructions) {
        return new View(
                Long.toString(id),
                Long.toString(blogId),
                title,
                stock,
                remaining,
                Instant.ofEpochMilli(opensAt),
                Instant.ofEpochMilli(closesAt),
                holdSeconds,
                thumbedBefore == null ? null : Instant.ofEpochMilli(thumbedBefore),
                calledOff,
                Instant.ofEpochMilli(now),
                shownInstructions);
    }
}
