package dev.thumbs.common.model;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** A refusal that reaches the caller as an RFC 9457 document. The message is its {@code detail}. */
public final class Problem extends RuntimeException {

    public static final Problem SIGN_IN_REQUIRED =
            new Problem(401, "sign_in_required", "Send a token, as in Authorization: Bearer <token>.");
    public static final Problem ADMIN_REQUIRED = new Problem(403, "admin_required", "This route is for admins.");
    public static final Problem BLOCKED =
            new Problem(403, "blocked", "This user is blocked, and can only read and take back what they did.");

    private static final long serialVersionUID = 1L;

    /** A failure that knows what its caller should be told. */
    public interface Source {
        Problem problem();
    }

    private final int status;
    private final String code;
    private final transient Map<String, String> ownHeaders;

    public Problem(int status, String code, String detail) {
        this(status, code, detail, Map.of());
    }

    private Problem(int status, String code, String detail, Map<String, String> ownHeaders) {
        super(detail, null, false, false);
        this.ownHeaders = ownHeaders;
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

    /** For a query parameter, a JSON member or a body that the route would not act on. */
    public static Problem unknownParameter(String what) {
        return badRequest("unknown_parameter", "This route does not take " + what + ".");
    }

    /** For a refusal that came with a status alone, such as 415 and "Unsupported Media Type". */
    public static Problem ofStatus(int status, String reason) {
        return new Problem(status, reason.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_"), reason + ".");
    }

    /** The same refusal with a header of its own, such as {@code Allow} or a longer {@code Retry-After}. */
    public Problem withHeader(String name, String value) {
        Map<String, String> more = new LinkedHashMap<>(ownHeaders);
        more.put(name, value);
        return new Problem(status, code, String.valueOf(getMessage()), more);
    }

    /** Every header of the answer, its {@code Content-Type} included. */
    public Map<String, String> headers() {
        Map<String, String> headers = new LinkedHashMap<>();
        headers.put("Content-Type", "application/problem+json");
        headers.put("Cache-Control", "no-store");
        if (isTemporary()) {
            headers.put("Retry-After", "1");
        }
        if (status == 401) {
            headers.put("WWW-Authenticate", "Bearer");
        }
        headers.putAll(ownHeaders);
        return headers;
    }

    /** The body of the answer. */
    public byte[] body() {
        return JsonMapper.shared().writeValueAsBytes(document());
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
