package dev.thumbs.common.api;

/**
 * One user's request on the thumb and state routes.
 *
 * @param userId 0 for an anonymous read
 * @param blogIds exactly one for a write
 * @param loadToken 0, or what the {@link Answer.Outcome#DEFERRED} answer to this ask carried
 */
public record Ask(Verb verb, long userId, long[] blogIds, long loadToken) {

    /** What the user wants. */
    public enum Verb {
        READ,
        THUMB,
        UNTHUMB
    }

    public Ask withLoadToken(long token) {
        return new Ask(verb, userId, blogIds, token);
    }
}
