package dev.thumbs.common.redis;

import dev.thumbs.common.api.Answer.Outcome;
import dev.thumbs.common.model.Problem;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.redisson.client.RedisConnectionException;
import org.redisson.client.RedisNodeNotFoundException;
import org.redisson.client.RedisOutOfMemoryException;
import org.redisson.client.RedisReadonlyException;
import org.redisson.client.RedisRetryException;
import org.redisson.client.WriteRedisConnectionException;

/** A script that gave no result, and what that means for its writes. */
public final class RedisFailure extends RuntimeException implements Problem.Source {

    private static final long serialVersionUID = 1L;

    private static final Pattern ADDRESS = Pattern.compile("(?:[\\w.:/-]{1,300}|\\[[0-9a-f:]{2,45}]):\\d{2,5}\\b");

    /** What became of the script. */
    public enum Kind {
        /** It did not run, as Redis is at its memory limit. */
        FULL,
        /** It did not run and never will. */
        NOT_RUN,
        /** It may have run or may still run, and its writes may not survive a failover. */
        IN_DOUBT
    }

    private final Kind kind;

    public RedisFailure(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    /** Finds or makes the failure behind an exception. */
    public static RedisFailure of(Throwable thrown) {
        Throwable cause = unwrap(thrown);
        if (cause instanceof RedisFailure failure) {
            return failure;
        }
        return new RedisFailure(
                kindOf(cause), "Redis: " + cause.getClass().getSimpleName() + ": " + brief(cause.getMessage()));
    }

    static Throwable unwrap(Throwable thrown) {
        return thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
    }

    private static Kind kindOf(Throwable cause) {
        if (cause instanceof RedisOutOfMemoryException) {
            return Kind.FULL;
        }
        boolean refused = cause instanceof RedisConnectionException
                || cause instanceof WriteRedisConnectionException
                || cause instanceof RedisNodeNotFoundException
                || cause instanceof RedisReadonlyException
                || cause instanceof RedisRetryException;
        return refused ? Kind.NOT_RUN : Kind.IN_DOUBT;
    }

    /** Redisson appends the connection and every argument. A job's answer quotes this, so it must name no address. */
    private static String brief(@Nullable String message) {
        String text = ADDRESS.matcher(Objects.toString(message, "")).replaceAll("its address");
        return text.substring(0, Math.min(text.length(), 160));
    }

    /** How a write that failed like this has ended. */
    public Outcome outcomeOfWrite() {
        return switch (kind) {
            case FULL -> Outcome.BACKLOG_FULL;
            case NOT_RUN -> Outcome.UNAVAILABLE;
            case IN_DOUBT -> Outcome.IN_DOUBT;
        };
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public Problem problem() {
        return kind == Kind.FULL
                ? Problem.unavailable("backlog_full", "Too many thumbs are waiting to be saved. Try again shortly.")
                : Problem.unavailable(
                        "redis_unavailable", "Thumbs are unavailable for the moment. It is safe to try again.");
    }
}
