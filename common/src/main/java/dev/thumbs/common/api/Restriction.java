package dev.thumbs.common.api;

import java.util.List;

/** What a user may no longer do. */
public enum Restriction {
    NONE,
    /** May read, and take back what they did. */
    BLOCKED,
    /** Is gone for good. */
    ERASED;

    /** blog-service: GET {@code ?after=version&mark=mark} for what followed. thumb-service: GET its whole copy. */
    public static final String PATH = "/internal/restrictions";

    /**
     * One user's restrictions now.
     *
     * @param tokenGeneration the user's tokens of an earlier generation are refused, as after a new password
     */
    public record User(long userId, Restriction state, long tokenGeneration) {}

    /** A token that was signed out before it expired, at {@code expiresAt} in epoch seconds. */
    public record EndedToken(long fingerprint, long expiresAt) {}

    /**
     * How far a reader has read. A MySQL that goes back gives out the same versions again, but never the same mark.
     *
     * @param mark the random number that was stored with the newest change
     */
    public record Position(long version, long mark) {
        public static final Position START = new Position(0, 0);
    }

    /**
     * The changes up to a position.
     *
     * @param restart whether this begins the list anew, because MySQL doesn't know the reader's mark
     * @param more whether later changes follow
     * @param expiredBefore ended tokens that expire before this epoch second can be forgotten
     */
    public record Update(
            Position position,
            boolean restart,
            boolean more,
            long expiredBefore,
            List<User> users,
            List<EndedToken> endedTokens) {}
}
