package dev.thumbs.gateway.batching;

import dev.thumbs.common.api.AskBatch;
import java.util.concurrent.TimeUnit;

/** When Redis stops accepting a request's write. It is set once, on arrival, by the monotonic clock. */
public record Deadline(long nanos) {

    public static Deadline fromNow() {
        return new Deadline(System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(AskBatch.DEADLINE_MILLIS));
    }

    long millisLeft() {
        return TimeUnit.NANOSECONDS.toMillis(nanos - System.nanoTime());
    }
}
