package dev.thumbs.common.redis;

import dev.thumbs.common.model.Ids;
import java.util.Optional;

/**
 * A pair's new state, as a bucket holds it. The format is written by {@code lua/bucket.lua}.
 *
 * @param quiet set by an import or a purge: the entry may update a user record, but creates none
 * @param at epoch milliseconds
 */
public record BucketEntry(long userId, long blogId, boolean thumbed, boolean quiet, long at) {

    private static final long TICKS_A_MILLISECOND = 500;
    private static final double SCORES = 0x1p53;

    /** The latest time that a score can hold, in the year 2112. */
    public static final long MAX_TIME = (long) SCORES / 4 / TICKS_A_MILLISECOND - 1;

    /** Reads a member and its score; empty if they are not an entry. */
    public static Optional<BucketEntry> parse(String member, String score) {
        int colon = member.indexOf(':');
        long userId = Ids.parseOrZero(member, 0, colon);
        long blogId = Ids.parseOrZero(member, colon + 1, member.length());
        // Redis writes every whole score in this range as plain digits.
        long bits = Ids.parseOrZero(score, 0, score.length());
        if (userId == 0 || blogId == 0 || bits < 4 * TICKS_A_MILLISECOND || bits >= (long) SCORES) {
            return Optional.empty();
        }
        return Optional.of(
                new BucketEntry(userId, blogId, (bits & 1) != 0, (bits & 2) != 0, bits / 4 / TICKS_A_MILLISECOND));
    }
}
