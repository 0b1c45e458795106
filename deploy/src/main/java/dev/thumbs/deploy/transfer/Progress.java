package dev.thumbs.deploy.transfer;

import java.io.PrintWriter;
import java.time.Duration;

/** A line every few seconds. */
final class Progress {

    private static final long INTERVAL_NANOS = Duration.ofSeconds(5).toNanos();

    private final PrintWriter out;
    private final long began = System.nanoTime();
    private long printed = began;
    private long rows;

    Progress(PrintWriter out) {
        this.out = out;
    }

    void add(int more) {
        rows += more;
        say("%,d rows, %,.0f a second".formatted(rows, rows * 1e9 / (System.nanoTime() - began)));
    }

    /** Dropped if the last line was recent. */
    void say(String line) {
        if (System.nanoTime() - printed >= INTERVAL_NANOS) {
            printed = System.nanoTime();
            out.println(line);
        }
    }

    long rows() {
        return rows;
    }
}
