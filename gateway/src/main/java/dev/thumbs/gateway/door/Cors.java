package dev.thumbs.gateway.door;

import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Exchange;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Lets the listed origins read the API's answers, refusals included. Cookies are never allowed, nor used. */
@Component
final class Cors {

    private static final Problem NOT_ALLOWED =
            new Problem(403, "origin_not_allowed", "This origin is not in thumbs.cors.origins.");

    private final Set<String> origins;

    Cors(CorsSettings settings) {
        this.origins = Set.copyOf(settings.origins());
    }

    /** Adds the CORS headers, and says whether the request is a preflight that needs nothing more. */
    boolean answersPreflight(Exchange exchange) {
        if (!origins.isEmpty()) {
            exchange.setHeader(HttpHeaderNames.VARY, "Origin");
        }
        String origin = exchange.header(HttpHeaderNames.ORIGIN);
        if (origin == null) {
            return false;
        }
        boolean preflight = exchange.is(HttpMethod.OPTIONS)
                && exchange.header(HttpHeaderNames.ACCESS_CONTROL_REQUEST_METHOD) != null;
        if (!origins.contains(origin)) {
            if (preflight) {
                throw NOT_ALLOWED;
            }
            return false;
        }
        exchange.setHeader(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        if (preflight) {
            exchange.setHeader(HttpHeaderNames.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PUT, DELETE");
            exchange.setHeader(
                    HttpHeaderNames.ACCESS_CONTROL_ALLOW_HEADERS,
                    "Authorization, Content-Type, If-None-Match, X-Request-Id");
            exchange.setHeader(HttpHeaderNames.ACCESS_CONTROL_MAX_AGE, "7200");
        } else {
            exchange.setHeader(
                    HttpHeaderNames.ACCESS_CONTROL_EXPOSE_HEADERS, "ETag, Location, Retry-After, X-Request-Id");
        }
        return preflight;
    }
}
