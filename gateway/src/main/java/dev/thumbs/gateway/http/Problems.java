package dev.thumbs.gateway.http;

import dev.thumbs.common.model.Problem;
import io.netty.handler.codec.http.HttpResponseStatus;

/** The refusals that several parts of the gateway share. */
public final class Problems {

    public static final Problem OVERLOADED =
            Problem.unavailable("overloaded", "Too many requests are waiting. Nothing was done; try again.");
    public static final Problem UNAVAILABLE = Problem.unavailable(
            "service_unavailable", "The service is unavailable for the moment. Nothing was done; try again.");
    public static final Problem OUTCOME_UNKNOWN =
            Problem.unavailable("outcome_unknown", "No answer came in time. The change may or may not have been made.");
    public static final Problem RATE_LIMITED =
            new Problem(429, "rate_limited", "Too many requests. Wait for the seconds given in Retry-After.");
    public static final Problem INVALID_PATH = Problem.badRequest(
            "invalid_path",
            "A path takes only letters, digits, '-', '_' and '.', and no segment that is empty or starts with a dot.");
    public static final Problem INVALID_QUERY =
            Problem.badRequest("invalid_query", "The query has a character that must be percent-encoded.");

    private Problems() {}

    public static Problem ofStatus(int status) {
        return Problem.ofStatus(status, HttpResponseStatus.valueOf(status).reasonPhrase());
    }

    /**
     * Whether a path has one reading only. None of our routes needs an escape, a parameter, or a segment that is empty
     * or starts with a dot, and those are what could lead from /api to /internal.
     */
    public static boolean isPlain(String path) {
        char previous = 0;
        for (int i = 0; i < path.length(); i++) {
            char c = path.charAt(i);
            boolean word = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z');
            if (!word && c != '-' && c != '_' && (previous == '/' || (c != '/' && c != '.'))) {
                return false;
            }
            previous = c;
        }
        return path.startsWith("/");
    }
}
