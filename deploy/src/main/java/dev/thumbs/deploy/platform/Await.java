package dev.thumbs.deploy.platform;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Polling, for states that other processes reach in their own time. */
public final class Await {

    /** Long enough for a loaded machine. A process that dies is noticed at once, whatever this is. */
    static final Duration PATIENCE = Duration.ofMinutes(6);

    private Await() {}

    public static boolean within(Duration limit, BooleanSupplier condition) {
        long start = System.nanoTime();
        for (long pause = 20; !condition.getAsBoolean(); pause = Math.min(2 * pause, 250)) {
            if (System.nanoTime() - start > limit.toNanos()) {
                return false;
            }
            try {
                Thread.sleep(pause);
            } catch (InterruptedException e) {
                throw PlatformException.interrupted(e);
            }
        }
        return true;
    }

    public static void until(String what, BooleanSupplier condition) {
        if (!within(Duration.ofMinutes(2), condition)) {
            throw new PlatformException("gave up waiting until " + what);
        }
    }
}
