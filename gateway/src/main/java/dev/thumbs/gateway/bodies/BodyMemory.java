package dev.thumbs.gateway.bodies;

import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Problems;
import java.util.HashMap;
import java.util.Map;

/** The memory that bodies hold until they are answered: so much in all, and so much for each sender. */
final class BodyMemory {

    private static final int MAX_BYTES_IN_ALL = 32 << 20;

    private static final Problem SHARE_SPENT =
            new Problem(429, "rate_limited", "Too many of your uploads are unfinished. Wait for them to end.");

    private final Map<Object, Integer> bySender = new HashMap<>();
    private int total;

    /** Throws a 429 if the sender would hold more than {@code share}, and a 503 if all together would hold too much. */
    synchronized void take(Object sender, int share, int bytes) {
        if (bySender.getOrDefault(sender, 0) + bytes > share) {
            throw SHARE_SPENT;
        }
        if (total + bytes > MAX_BYTES_IN_ALL) {
            throw Problems.OVERLOADED;
        }
        total += bytes;
        bySender.merge(sender, bytes, Integer::sum);
    }

    synchronized void giveBack(Object sender, int bytes) {
        total -= bytes;
        bySender.computeIfPresent(sender, (same, held) -> held == bytes ? null : held - bytes);
    }
}
