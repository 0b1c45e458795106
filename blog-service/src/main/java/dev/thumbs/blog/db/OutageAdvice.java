package dev.thumbs.blog.db;

import dev.thumbs.blog.db.server.ServerWatch;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.web.ProblemAdvice;
import java.sql.SQLException;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedRuntimeException;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.InvalidDataAccessResourceUsageException;
import org.springframework.http.ResponseEntity;
import org.springframework.transaction.TransactionException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Answers 503 when MySQL is away, read-only or too busy. */
@RestControllerAdvice
@Order(Ordered.HIGHEST_PRECEDENCE)
final class OutageAdvice {

    private static final Logger LOG = LoggerFactory.getLogger(OutageAdvice.class);

    @ExceptionHandler({DataAccessException.class, TransactionException.class})
    ResponseEntity<Map<String, Object>> handle(NestedRuntimeException failure) {
        if (!failure.contains(SQLException.class)
                || failure instanceof DataIntegrityViolationException
                || failure instanceof InvalidDataAccessResourceUsageException) {
            LOG.error("A statement is faulty", failure);
            return ProblemAdvice.respond(new Problem(500, "internal_error", "The request failed."));
        }
        LOG.warn("MySQL is unavailable: {}", failure.getMostSpecificCause().toString());
        return ProblemAdvice.respond(ServerWatch.UNAVAILABLE);
    }
}
