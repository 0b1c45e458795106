package dev.thumbs.system.checker;

import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/** Counts answers under labels such as {@code write 202}, {@code read 200} and {@code write 503 backlog_full}. */
public final class Tally {

    private final Map<String, Long> answers = new TreeMap<>();
    private long slowestNanos;

    synchronized void add(String label, long nanos) {
        answers.merge(label, 1L, Long::sum);
        slowestNanos = Math.max(slowestNanos, nanos);
    }

    /** How many answers have a label that starts like this. */
    public synchronized long count(String prefix) {
        return answers.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(prefix))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    public long actions() {
        return count("");
    }

    /** Writes answered 200 or 202. */
    public long acknowledged() {
        return count("write 2");
    }

    /** Writes answered 5xx, or not at all. */
    public long failedWrites() {
        return count("write 5") + count("write 0");
    }

    public long failures() {
        return failedWrites() + count("read 5") + count("read 0");
    }

    public synchronized Duration slowest() {
        return Duration.ofNanos(slowestNanos);
    }

    @Override
    public synchronized String toString() {
        return answers + ", slowest " + slowest().toMillis() + " ms";
    }
}
