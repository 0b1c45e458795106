package dev.thumbs.common.model;

/**
 * Who is calling. The gateway reads it from the token and tells the services, whose controllers take it as an argument.
 *
 * @param userId 0 for an anonymous call
 */
public record Caller(long userId, boolean admin) {

    public static final Caller ANONYMOUS = new Caller(0, false);

    public boolean isAnonymous() {
        return userId == 0;
    }

    /** The signed-in user's id, or a 401. */
    public long requireUser() {
        if (isAnonymous()) {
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
