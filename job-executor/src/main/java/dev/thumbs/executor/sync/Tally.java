package dev.thumbs.executor.sync;

import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What one run of the sync has done. */
final class Tally {

    final Set<Integer> partitions = new TreeSet<>();
    long entries;
    long changed;
    long dropped;
    long setAside;
    long refused;
    private @Nullable RuntimeException firstFailure;
    private int failures;

    /** Notes a failure. The run goes on, since the next pass or another partition may fare better. */
    void failed(RuntimeException failure) {
        if (failures++ == 0) {
            firstFailure = failure;
        }
    }

    void add(Tally other) {
        partitions.addAll(other.partitions);
        entries += other.entries;
        changed += other.changed;
        dropped += other.dropped;
        setAside += other.setAside;
        refused += other.refused;
        failures += other.failures;
        if (firstFailure == null) {
            firstFailure = other.firstFailure;
        }
    }

    /** The summary, or, if anything failed, an exception with the cause and the summary. */
    String conclude() {
        String summary =
                "synced %d entries of partitions %s: %d rows changed, %d dropped, %d set aside, %d chunks refused"
                        .formatted(entries, partitions, changed, dropped, setAside, refused);
        if (firstFailure != null) {
            throw new IllegalStateException(
                    firstFailure.getMessage() + " (" + failures + " failures; " + summary + ")", firstFailure);
        }
        return summary;
    }
}
