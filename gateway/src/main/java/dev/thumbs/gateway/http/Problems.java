package dev.thumbs.gateway.http;

import dev.thumbs.common.model.Problem;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Locale;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.ErrorResponse;
import tools.jackson.databind.json.JsonMapper;

/** The refusals that several parts of the gateway share, and how any refusal looks on the wire. */
public final class Problems {

    public static final String CONTENT_TYPE = "application/problem+json";

    public static final Problem NOT_FOUND = new Problem(404, "not_found", "There is nothing at this path.");
    public static final Problem OVERLOADED =
            Problem.unavailable("overloaded", "Too many requests are waiting. Nothing was done; try again.");
    public static final Problem UNAVAILABLE =
            Problem.unavailable("service_unavailable", "A service is out of reach. Nothing was done; try again.");
    public static final Problem OUTCOME_UNKNOWN =
            Problem.unavailable("outcome_unknown", "No answer came in time. The change may or may not have been made.");

    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    private Problems() {}

    /** What to tell the caller about an error. An unexpected one is logged, and its text is kept from them. */
    public static Problem of(Throwable error, String requestId) {
        if (error instanceof Problem problem) {
            return problem;
        }
        if (error instanceof ErrorResponse response) {
            return ofStatus(response.getStatusCode().value());
        }
        LOG.error("Request {} failed", requestId, error);
        return new Problem(500, "internal_error", "The gateway failed. Its log has the cause, under the request id.");
    }

    /** A problem for a refusal that came with a status alone. */
    public static Problem ofStatus(int status) {
        String reason = HttpResponseStatus.valueOf(status).reasonPhrase();
        return new Problem(status, reason.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_"), reason + ".");
    }

    public static byte[] body(Problem problem) {
        return JsonMapper.shared().writeValueAsBytes(problem.document());
    }

    public static void addHeaders(Problem problem, HttpHeaders headers) {
        headers.set(HttpHeaderNames.CONTENT_TYPE, CONTENT_TYPE);
        headers.set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE);
        if (problem.isTemporary() && !headers.contains(HttpHeaderNames.RETRY_AFTER)) {
            headers.setInt(HttpHeaderNames.RETRY_AFTER, 1);
        }
        if (problem.status() == 401) {
            headers.set(HttpHeaderNames.WWW_AUTHENTICATE, "Bearer");
        }
    }
}
