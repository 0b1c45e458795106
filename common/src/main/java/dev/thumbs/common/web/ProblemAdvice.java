package dev.thumbs.common.web;

import dev.thumbs.common.model.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.util.DisconnectedClientHelper;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Turns every failure into a problem document. It has the lowest precedence, so a service's own advice goes first. */
@RestControllerAdvice
public final class ProblemAdvice {

    private static final Logger LOG = LoggerFactory.getLogger(ProblemAdvice.class);

    public static ResponseEntity<Map<String, Object>> respond(Problem problem) {
        return ResponseEntity.status(problem.status())
                .headers(headers -> headers.setAll(problem.headers()))
                .body(problem.document());
    }

    @ExceptionHandler
    @Nullable
    ResponseEntity<Map<String, Object>> handle(Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof Problem problem) {
                return respond(problem);
            }
            if (cause instanceof Problem.Source source) {
                return respond(source.problem());
            }
            if (cause instanceof UnrecognizedPropertyException unknown) {
                return respond(Problem.unknownParameter("the JSON member " + unknown.getPropertyName()));
            }
        }
        if (failure instanceof HttpMessageNotReadableException) {
            return respond(Problem.badRequest("malformed_json", "The body is not the JSON that this route expects."));
        }
        if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
            return respond(Problem.badRequest("invalid_parameter", mismatch.getName() + " has the wrong form."));
        }
        if (failure instanceof ErrorResponse refusal) {
            HttpStatus status = HttpStatus.valueOf(refusal.getStatusCode().value());
            String detail = status == HttpStatus.NOT_FOUND
                    ? "There is no such route."
                    : String.valueOf(refusal.getBody().getDetail());
            Problem problem = new Problem(status.value(), status.name().toLowerCase(Locale.ROOT), detail);
            for (Map.Entry<String, List<String>> header : refusal.getHeaders().headerSet()) {
                problem = problem.withHeader(header.getKey(), String.join(", ", header.getValue()));
            }
            return respond(problem);
        }
        if (DisconnectedClientHelper.isClientDisconnectedException(failure)) {
            return null;
        }
        LOG.error("A request failed", failure);
        return respond(new Problem(500, "internal_error", "The request failed. It is safe to repeat."));
    }
}
