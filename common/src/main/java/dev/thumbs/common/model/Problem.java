package dev.thumbs.common.model;

import java.util.LinkedHashMap;
import java.util.Map;

/** A refusal that reaches the caller as an RFC 9457 document. The message is its {@code detail}. */
public final class Problem extends RuntimeException {

    public static final Problem SIGN_IN_REQUIRED =
            new Problem(401, "sign_in_required", "Send a token, as in Authorization: Bearer <token>.");
    public static final Problem ADMIN_REQUIRED = new Problem(403, "admin_required", "This route is for admins.");
    public static final Problem BLOCKED = new Problem(403, "blocked", "This user is blocked, and can only read.");

    private static final long serialVersionUID = 1L;

    /** A failure that knows what its caller should be told. */
    public interface Source {
        Problem problem();
    }

    private final int status;
    private final String code;

    public Problem(int status, String code, String detail) {
        super(detail, null, false, false);
        this.status = status;
        this.code = code;
    }

    public static Problem badRequest(String code, String detail) {
        return new Problem(400, code, detail);
    }

    public static Problem unavailable(String code, String detail) {
        return new Problem(503, code, detail);
    }

    public static Problem unknownBlog(long blogId) {
        return new Problem(404, "blog_not_found", "There is no blog " + blogId + ".");
    }

    public int status() {
        return status;
    }

    public String code() {
        return code;
    }

    /** Whether the answer carries {@code Retry-After}. */
    public boolean isTemporary() {
        return status == 429 || status == 503;
    }

    /** The members of the {@code application/problem+json} body. */
    public Map<String, Object> document() {
        Map<String, Object> members = new LinkedHashMap<>();
        members.put("type", "urn:thumbs:problem:" + code);
        members.put(
                "title",
                Character.toUpperCase(code.charAt(0)) + code.substring(1).replace('_', ' '));
        members.put("status", status);
        members.put("code", code);
        members.put("detail", String.valueOf(getMessage()));
        return members;
    }
}
