package dev.thumbs.system.checker;

import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The broken promises of one run: how many of each kind, and the first few in words. */
public final class Findings {

    /** How a promise can break. */
    public enum Kind {
        /** An answered thumb or unthumb that MySQL does not hold. */
        LOST,
        /** A thumb that a stored count or an author's total has too often or too seldom. */
        DOUBLED,
        /** An entry or a purge that was still waiting long after the load ended. */
        STRANDED,
        /** An answer that contradicts the user's earlier answers, or MySQL once all is synced. */
        WRONG,
        /** A change that the feed repeats, omits or puts out of order. */
        MISFED
    }

    private static final int EXAMPLES = 8;

    private final Map<Kind, Long> totals = new EnumMap<>(Kind.class);
    private final List<String> examples = new ArrayList<>();

    void add(Kind kind, String example) {
        add(kind, 1, example);
    }

    synchronized void add(Kind kind, long amount, String example) {
        if (amount > 0) {
            if (count(kind) < EXAMPLES) {
                examples.add(LocalTime.now(ZoneOffset.UTC) + " " + kind + ": " + example);
            }
            totals.merge(kind, amount, Long::sum);
        }
    }

    public synchronized long count(Kind kind) {
        return totals.getOrDefault(kind, 0L);
    }

    public synchronized List<String> examples() {
        return List.copyOf(examples);
    }

    @Override
    public String toString() {
        return "%d lost, %d doubled, %d stranded, %d wrong answers, %d feed errors"
                .formatted(
                        count(Kind.LOST),
                        count(Kind.DOUBLED),
                        count(Kind.STRANDED),
                        count(Kind.WRONG),
                        count(Kind.MISFED));
    }
}
