package dev.thumbs.common.api;

/**
 * An entry of the audit record.
 *
 * @param subjectId the user or blog acted on, or 0
 */
public record AdminAction(long adminId, Kind kind, long subjectId, String detail) {

    /** blog-service: POST an action that another service is about to take. */
    public static final String PATH = "/internal/admin-actions";

    /** What was done. The names are stored. */
    public enum Kind {
        BLOCK_USER,
        UNBLOCK_USER,
        PURGE_THUMBS,
        ERASE_USER,
        REGISTER_BLOGS,
        EDIT_BLOG,
        DELETE_BLOG,
        CREATE_DROP,
        EDIT_DROP,
        CALL_OFF_DROP,
        SET_THUMBS,
        RUN_JOB,
        REPLAY_SET_ASIDE,
        DISCARD_SET_ASIDE
    }
}
