package dev.thumbs.common.api;

import java.time.Instant;

/**
 * A removal that blog-service has promised and stored, and that job-executor works off.
 *
 * @param subjectId a blog for {@link Kind#DELETE_BLOG}, else a user
 * @param requestedAt epoch milliseconds
 * @param mark what fixes a purge's place among its user's actions in Redis, or 0
 */
public record Chore(long id, Kind kind, long subjectId, long requestedAt, long mark) {

    /** blog-service: GET {@code ?after=id} lists the next chores, up to {@link #PAGE} of them. */
    public static final String PATH = "/internal/chores";

    /** Under a chore's id: POST removes a batch of what needs no sync, and answers whether there may be more. */
    public static final String SWEEP = "/sweep";

    /** Under a chore's id: GET {@code ?at=&blogId=&limit=} lists the user's thumbs after that one, newest first. */
    public static final String THUMBS = "/thumbs";

    /** Under a chore's id: POST ends it. */
    public static final String DONE = "/done";

    /** blog-service: POST removes a batch of the change feed's expired rows, and answers whether there may be more. */
    public static final String EXPIRE_CHANGES = "/internal/changes/expire";

    /** blog-service: POST a {@link Purge} to store its chore. */
    public static final String PURGES = PATH + "/purges";

    public static final int PAGE = 100;

    /** A purge that an admin has asked for, and whose mark is in Redis. */
    public record Purge(long adminId, long userId, Instant since, Instant requestedAt, long mark) {}

    /** One of a user's thumb rows, with its time in epoch milliseconds. */
    public record Thumb(long blogId, long at) {}

    /** What is to be removed. */
    public enum Kind {
        /** A user's thumbs, up to its mark. */
        PURGE_THUMBS,
        /** All of a user's thumbs and blogs. */
        ERASE_USER,
        /** A deleted blog's thumb rows. */
        DELETE_BLOG
    }
}
