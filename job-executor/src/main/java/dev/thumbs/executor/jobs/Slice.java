package dev.thumbs.executor.jobs;

import java.time.Duration;

/** The time that a run has to work in, pass after pass. */
public final class Slice {

    private final long end;
    private long passBegan = System.nanoTime();

    public Slice(Duration length) {
        end = passBegan + length.toNanos();
    }

    public boolean hasTime() {
        return System.nanoTime() - end < 0;
    }

    /**
     * Sleeps until {@code pace} after the last pass began, and begins the next. False, at once, if that would be after
     * the slice's end. Throws if the run was killed.
     */
    public boolean nextPass(Duration pace) throws InterruptedException {
        long due = passBegan + pace.toNanos();
        if (!hasTime() || due - end >= 0) {
            return false;
        }
        Thread.sleep(Math.max(0, Duration.ofNanos(due - System.nanoTime()).toMillis()));
        passBegan = System.nanoTime();
        return true;
    }

    /** The same, with a rest of this length however long the last pass took. */
    public boolean nextPassAfter(Duration rest) throws InterruptedException {
        passBegan = System.nanoTime();
        return nextPass(rest);
    }
}
