package dev.thumbs.system.bench.scenarios;

import dev.thumbs.system.bench.load.Load;
import dev.thumbs.system.bench.report.Report;
import dev.thumbs.system.bench.sides.Ours;
import dev.thumbs.system.bench.sides.Run;
import dev.thumbs.system.bench.sides.Side;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the scenarios of one benchmark share. */
public final class Session {

    static final int CONNECTIONS = 256;

    private static final String ALONE = "Thumbs alone";

    final Ours ours;
    final Sizes sizes;
    final Report report;
    final int rounds;
    private final Map<String, Double> peaks = new HashMap<>();
    private final Comparison comparison;
    private final Set<String> seen = new HashSet<>();
    private @Nullable Subjects large;

    public Session(Ours ours, Sizes sizes, int rounds, Report report) {
        this.rounds = rounds;
        this.ours = ours;
        this.sizes = sizes;
        this.report = report;
        this.comparison = new Comparison(report);
    }

    public void beginRound(int round) {
        comparison.beginRound(round);
    }

    /** Fills the caches and compiles the hot code of a side, and finds its rough peak. */
    public void warmUp(Side side, boolean readsToo) throws Exception {
        int seconds = sizes.warmUpSeconds;
        if (seconds == 0) {
            return;
        }
        report.progress("Warming up " + side.name());
        findPeak(side, seconds * 0.6);
        if (readsToo) {
            run(side, Load.closed(side.feedSteps(), CONNECTIONS, seconds * 0.25));
        }
        findPeak(side, seconds * 0.15);
        side.settle();
    }

    /** Sends a load to new blogs. */
    Run run(Side side, Load load) throws Exception {
        return side.run(load, side.newCatalog(sizes.blogs));
    }

    /** The side's thumbs each second at 256 connections. */
    double peak(Side side) throws Exception {
        if (side.equals(ours) && sizes.peak > 0) {
            return sizes.peak;
        }
        Double known = peaks.get(side.name());
        return known != null ? known : findPeak(side, sizes.seconds);
    }

    private double findPeak(Side side, double seconds) throws Exception {
        return notePeak(side, run(side, Load.closed(List.of(side.thumbStep()), CONNECTIONS, seconds)));
    }

    double notePeak(Side side, Run run) {
        double rate = run.tally().servedPerSecond();
        if (rate == 0) {
            throw new IllegalStateException(
                    side.name() + " served nothing: " + run.tally().losses());
        }
        peaks.put(side.name(), rate);
        return rate;
    }

    /** The suffix for the run's rows: none if every answer was a real success and the backlog stayed level. */
    String verdict(Side side, String what, Run run) {
        if (!run.tally().allServed()) {
            report.fail(side.name() + ", " + what + ": " + run.tally().losses());
        } else if (!run.isLevel()) {
            report.fail(side.name() + ", " + what + ": the backlog grew to "
                    + run.backlog().peak());
        } else {
            return "";
        }
        return " (DOES NOT COUNT)";
    }

    /** Records a figure that both sides have. */
    void compare(Side side, String row, double value) {
        comparison.add(side.name(), row, value);
    }

    void add(String row, double value) {
        report.add(ALONE, row, Ours.NAME, value);
    }

    /** True only the first time that it is asked about {@code what}. */
    boolean isFirst(String what) {
        return seen.add(what);
    }

    /** Seeded when first needed. */
    Subjects large() throws Exception {
        if (large == null) {
            large = Subjects.seed(ours, sizes.users);
        }
        return large;
    }
}
