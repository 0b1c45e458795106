package dev.thumbs.gateway.auth;

import dev.thumbs.common.model.Problem;

/**
 * Who is calling.
 *
 * @param userId 0 for an anonymous caller
 * @param validUntil epoch milliseconds from which the token must be checked again
 */
public record Identity(long userId, boolean admin, long validUntil) {

    public static final Identity ANONYMOUS = new Identity(0, false, Long.MAX_VALUE);

    public boolean isAnonymous() {
        return userId == 0;
    }

    public long requireUser() {
        if (isAnonymous()) {
            throw Problem.SIGN_IN_REQUIRED;
        }
        return userId;
    }

    public void requireAdmin() {
        if (!admin) {
            throw isAnonymous() ? Problem.SIGN_IN_REQUIRED : Problem.ADMIN_REQUIRED;
        }
    }
}
