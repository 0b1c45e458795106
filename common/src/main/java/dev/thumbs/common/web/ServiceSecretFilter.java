package dev.thumbs.common.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.model.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.MessageDigest;
import org.slf4j.MDC;

/** Refuses every request that lacks the service secret, and tags the others' log lines with their request id. */
final class ServiceSecretFilter extends HttpFilter {

    private static final long serialVersionUID = 1L;

    private final byte[] secret;

    ServiceSecretFilter(String secret) {
        this.secret = secret.getBytes(UTF_8);
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        String shown = request.getHeader(Internal.SECRET_HEADER);
        if (shown == null || !MessageDigest.isEqual(shown.getBytes(UTF_8), secret)) {
            Problem refusal = new Problem(401, "service_secret_required", "Call this service through the gateway.");
            response.setStatus(refusal.status());
            refusal.headers().forEach(response::setHeader);
            response.getOutputStream().write(refusal.body());
            return;
        }
        MDC.put(Internal.REQUEST_ID_LOG_KEY, request.getHeader(Internal.REQUEST_ID_HEADER));
        try {
            chain.doFilter(request, response);
        } finally {
            MDC.remove(Internal.REQUEST_ID_LOG_KEY);
        }
    }
}
