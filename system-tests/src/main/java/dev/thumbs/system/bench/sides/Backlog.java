package dev.thumbs.system.bench.sides;

import java.util.List;

/** The number of unsynced changes, sampled evenly through a run. */
public record Backlog(List<Long> samples) {

    /** The peer does not show its backlog. */
    static final Backlog UNSEEN = new Backlog(List.of());

    private static final double TOLERATED_SECONDS = 0.5;
    private static final int TOLERATED_CHANGES = 100;

    /** Whether the last third of the run had at most half a second's writes more waiting than the first third. */
    public boolean isLevel(double writesPerSecond) {
        int third = (samples.size() + 2) / 3;
        double growth = mean(samples.size() - third, samples.size()) - mean(0, third);
        return growth <= writesPerSecond * TOLERATED_SECONDS + TOLERATED_CHANGES;
    }

    public long peak() {
        return samples.stream().mapToLong(Long::longValue).max().orElse(0);
    }

    private double mean(int from, int to) {
        return samples.subList(from, to).stream()
                .mapToLong(Long::longValue)
                .average()
                .orElse(0);
    }
}
