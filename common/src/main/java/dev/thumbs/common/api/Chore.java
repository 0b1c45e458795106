package dev.thumbs.common.api;

/**
 * A removal that blog-service has promised and stored, and that job-executor works off.
 *
 * @param subjectId a blog for {@link Kind#DELETE_BLOG}, else a user
 * @param ageMillis how long ago it was asked for. An age, unlike a time, holds on every machine's clock
 */
public record Chore(long id, Kind kind, long subjectId, long ageMillis) {

    /** blog-service: GET {@code ?after=id} lists the next chores, up to {@link #PAGE} of them. */
    public static final String PATH = "/internal/chores";

    /** Under a chore's id: POST removes a batch of what needs no sync, and answers whether there may be more. */
    public static final String SWEEP = "/sweep";

    /** Under a chore's id: GET {@code ?until=millis&limit=} answers blogs thumbed before then, still to unthumb. */
    public static final String THUMBS = "/thumbs";

    /** Under a chore's id: POST ends it. */
    public static final String DONE = "/done";

    /** blog-service: POST removes a batch of the change feed's expired rows, and answers whether there may be more. */
    public static final String EXPIRE_CHANGES = "/internal/changes/expire";

    public static final int PAGE = 100;

    /** What is to be removed. */
    public enum Kind {
        /** A user's thumbs, up to the moment of asking. */
        PURGE_THUMBS,
        /** All of a user's thumbs and blogs. */
        ERASE_USER,
        /** A deleted blog's thumb rows. */
        DELETE_BLOG
    }
}
