package dev.thumbs.gateway.limits;

import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Problems;
import java.util.HashMap;
import java.util.Map;

/**
 * Something that callers hold for a while, with a share for each and a total. Shares alone would let a few callers add
 * up to the total. So once half is in use, a caller who has some gets more only up to a quarter of what is left.
 */
public final class Shares {

    private final Problem shareSpent;
    private final Map<Object, Long> held = new HashMap<>();
    private long used;

    public Shares(Problem shareSpent) {
        this.shareSpent = shareSpent;
    }

    /** Throws the given problem beyond the share, or a 503. A share as large as the total is never cut down. */
    public synchronized void take(Object caller, long amount, long share, long total) {
        long before = held.getOrDefault(caller, 0L);
        long left = total - used - amount;
        if (before + amount > share) {
            throw shareSpent;
        }
        if (left < 0 || (before > 0 && share < total && left < total / 2 && before + amount > left / 4)) {
            throw Problems.OVERLOADED;
        }
        used += amount;
        held.put(caller, before + amount);
    }

    public synchronized void giveBack(Object caller, long amount) {
        used -= amount;
        held.computeIfPresent(caller, (same, before) -> before == amount ? null : before - amount);
    }

    public synchronized long used() {
        return used;
    }
}
