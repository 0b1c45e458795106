package dev.thumbs.system.bench.sides;

import dev.thumbs.system.bench.load.Tally;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;

/**
 * One load, and what was seen meanwhile.
 *
 * @param usage the machine's and the platform's CPU and memory
 */
public record Run(Tally tally, Usage usage, Backlog backlog) {

    private static final double SATURATED = 0.85;

    public boolean isLevel() {
        return backlog.isLevel(tally.writes() / tally.seconds());
    }

    /** The resource that ran out, supposing that one did. */
    public String bottleneck() {
        Map.Entry<String, Double> busiest = usage.processSeconds().entrySet().stream()
                .max(Comparator.comparingDouble(Map.Entry::getValue))
                .orElseThrow();
        double busy = usage.busySeconds() / usage.availableSeconds();
        String cause;
        if (busy >= SATURATED) {
            cause = "CPU";
        } else if (!isLevel()) {
            cause = "the sync, as the backlog grew";
        } else if (usage.processSeconds().getOrDefault("redis", 0.0) >= SATURATED * tally.seconds()) {
            cause = "Redis's one thread";
        } else if (tally.cpuSeconds() >= SATURATED * tally.seconds()) {
            cause = "the load generator's one thread";
        } else {
            cause = "waiting for disks or round trips";
        }
        return String.format(
                Locale.ROOT,
                "%s (the machine was %.0f%% busy, and %s took the most, %.0f%% of that)",
                cause,
                100 * busy,
                busiest.getKey(),
                100 * busiest.getValue() / usage.busySeconds());
    }
}
