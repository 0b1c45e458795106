package dev.thumbs.common.web;

import dev.thumbs.common.model.Problem;

/**
 * Who the gateway says is calling. Controllers take it as an argument.
 *
 * @param userId 0 for an anonymous call
 */
public record Caller(long userId, boolean admin) {

    /** The signed-in user's id, or a 401. */
    public long requireUser() {
        if (userId == 0) {
            throw Problem.SIGN_IN_REQUIRED;
        }
        return userId;
    }

    public void requireAdmin() {
        requireUser();
        if (!admin) {
            throw Problem.ADMIN_REQUIRED;
        }
    }
}
