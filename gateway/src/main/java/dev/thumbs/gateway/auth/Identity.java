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

    private static final Problem SIGN_IN_REQUIRED =
            new Problem(401, "sign_in_required", "Send a token, as in Authorization: Bearer <token>.");
    private static final Problem ADMIN_REQUIRED = new Problem(403, "admin_required", "This route is for admins.");

    public boolean isAnonymous() {
        return userId == 0;
    }

    public long requireUser() {
        if (isAnonymous()) {
            throw SIGN_IN_REQUIRED;
        }
        return userId;
    }

    public void requireAdmin() {
        if (!admin) {
            throw isAnonymous() ? SIGN_IN_REQUIRED : ADMIN_REQUIRED;
        }
    }
}
