package dev.thumbs.blog.db;

import dev.thumbs.blog.db.server.ServerWatch;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Runs work in a READ COMMITTED transaction, and again from the start if MySQL broke a deadlock with it. To make that
 * rare, locks are taken in one order: counters, fences, count rows, then all else; each kind by rising key.
 */
@Component
public final class Transactions {

    private static final String DEADLOCK = "40001";

    private final TransactionTemplate template;
    private final ServerWatch server;
    private final RetryTemplate retries = new RetryTemplate(RetryPolicy.builder()
            .predicate(Transactions::isDeadlock)
            .maxRetries(4)
            .delay(Duration.ofMillis(5))
            .jitter(Duration.ofMillis(5))
            .build());

    Transactions(TransactionTemplate template, ServerWatch server) {
        this.server = server;
        this.template = template;
    }

    public <T> T call(Supplier<T> work) {
        server.requireFit();
        return retries.invoke(() -> Objects.requireNonNull(template.execute(status -> work.get())));
    }

    public void run(Runnable work) {
        server.requireFit();
        retries.invoke(() -> template.executeWithoutResult(status -> work.run()));
    }

    private static boolean isDeadlock(Throwable failure) {
        return NestedExceptionUtils.getMostSpecificCause(failure) instanceof SQLException cause
                && DEADLOCK.equals(cause.getSQLState());
    }
}
