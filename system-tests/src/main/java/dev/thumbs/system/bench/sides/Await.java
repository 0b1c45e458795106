package dev.thumbs.system.bench.sides;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waiting and timing. */
public final class Await {

    private static final int POLL_MILLIS = 50;

    private Await() {}

    public static void until(String what, Duration limit, Callable<Boolean> condition) throws Exception {
        long began = System.nanoTime();
        while (!condition.call()) {
            if (secondsSince(began) > limit.toSeconds()) {
                throw new TimeoutException("Waited " + limit.toSeconds() + " s for " + what + ".");
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    public static double secondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e9;
    }

    public static <T> FutureTask<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }

    static boolean isDoneWithin(Future<?> work, int millis) throws InterruptedException, ExecutionException {
        try {
            work.get(millis, TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException stillRunning) {
            return false;
        }
    }
}
