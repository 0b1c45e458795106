package dev.thumbs.blog.restrictions;

import dev.thumbs.common.model.Problem;

/** What a user may no longer do. */
public enum Restriction {
    NONE,
    /** May not write. */
    BLOCKED,
    /** Is gone for good. */
    ERASED;

    /** Throws unless such a user may write. */
    public void requireNone() {
        if (this == BLOCKED) {
            throw new Problem(403, "user_blocked", "This user is blocked.");
        }
        if (this == ERASED) {
            throw new Problem(403, "user_erased", "This user was erased.");
        }
    }
}
