package dev.thumbs.common.api;

/** Names, headers and paths that services use among themselves. */
public final class Internal {

    public static final String THUMB_SERVICE = "thumb-service";
    public static final String BLOG_SERVICE = "blog-service";
    public static final String JOB_EXECUTOR = "job-executor";

    /** Carries the service secret. A service answers no request without it. */
    public static final String SECRET_HEADER = "X-Thumbs-Secret";
    /** The signed-in user's id, set by the gateway alone. */
    public static final String USER_HEADER = "X-Thumbs-User";
    /** {@code true} for an admin, set by the gateway alone. */
    public static final String ADMIN_HEADER = "X-Thumbs-Admin";

    public static final String REQUEST_ID_HEADER = "X-Request-Id";
    public static final String REQUEST_ID_LOG_KEY = "requestId";

    /** When the caller stops waiting, in epoch milliseconds by Redis's clock. States that arrive too late are not set. */
    public static final String DEADLINE_HEADER = "X-Thumbs-Deadline";

    /** thumb-service: POST an {@link AskBatch}, get one {@link Answer} for each ask, in order. */
    public static final String ASKS = "/internal/asks";
    /** blog-service: POST user ids, get the {@link Restriction} of those that have one, by id. */
    public static final String RESTRICTED_USERS = "/internal/restricted-users";
    /** blog-service: POST a {@link Lookup}, get a {@link Lookup.Result}. */
    public static final String LOOKUPS = "/internal/lookups";
    /** blog-service: GET each partition's fence, as an array. */
    public static final String FENCES = "/internal/fences";
    /** blog-service: POST a list of {@link Chunk}, get an {@link Applied}. */
    public static final String CHUNKS = "/internal/chunks";

    private Internal() {}
}
