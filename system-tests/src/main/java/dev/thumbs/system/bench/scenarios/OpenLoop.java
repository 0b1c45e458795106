package dev.thumbs.system.bench.scenarios;

import dev.thumbs.system.bench.load.Load;
import dev.thumbs.system.bench.load.Tally;
import dev.thumbs.system.bench.report.Spread;
import dev.thumbs.system.bench.sides.Ours;
import dev.thumbs.system.bench.sides.Run;
import dev.thumbs.system.bench.sides.Usage;
import java.util.List;

/** Thumbs that arrive on a schedule, however slowly they are answered. */
final class OpenLoop {

    private static final List<Integer> STEP_PERCENTS = List.of(40, 60, 75, 90, 105, 120, 150, 200);
    private static final int RAMP_CONNECTIONS = 512;
    private static final double KEPT_UP = 0.97;
    private static final int SLOW_MILLIS = 100;
    /** More than the gateway lets in at once, or it would never have to refuse. */
    private static final int OVERLOAD_CONNECTIONS = 6_000;

    private OpenLoop() {}

    /** The knee is the last rate at which everything was served, on time, with a level backlog. */
    static void ramp(Session session) throws Exception {
        double peak = session.peak(session.ours);
        double knee = 0;
        for (int percent : STEP_PERCENTS) {
            double rate = peak * percent / 100;
            Run run = offer(session, rate, RAMP_CONNECTIONS, session.sizes.seconds / 2.0);
            Tally tally = run.tally();
            String step = percent + "% of peak";
            session.report.add("Ramp", step, "offered/s", rate);
            session.report.add("Ramp", step, "served/s", tally.servedPerSecond());
            session.report.add("Ramp", step, "p99 ms", tally.p99Millis());
            session.report.add("Ramp", step, "most ms behind schedule", tally.behindMillis());
            session.report.add(
                    "Ramp",
                    step,
                    "CPU busy %",
                    100 * run.usage().busySeconds() / run.usage().availableSeconds());
            if (!tally.allServed()
                    || !run.isLevel()
                    || tally.servedPerSecond() < KEPT_UP * rate
                    || tally.p99Millis() > SLOW_MILLIS) {
                session.report.note("At " + Spread.format(rate) + " thumbs/s the bottleneck was " + run.bottleneck());
                break;
            }
            knee = rate;
        }
        session.add("The ramp's knee, thumbs/s", knee);
    }

    static void overload(Session session) throws Exception {
        Ours ours = session.ours;
        double peak = session.peak(ours);
        double before = Usage.of(ours.platform()).residentMegabytes();
        // The crowd comes from one address, whose share of connections is smaller.
        ours.platform().publishConfig("thumbs-limits.json", "{\"connectionsPerAddress\": 1000000}");
        Thread.sleep(2000);
        Run run = offer(session, 2 * peak, OVERLOAD_CONNECTIONS, session.sizes.seconds * 1.5);
        Tally tally = run.tally();
        if (tally.unanswered() > 0) {
            session.report.fail("Overload: " + tally.losses());
        }
        session.add("Twice the peak: really sent, % of peak", 100 * tally.sent() / tally.seconds() / peak);
        session.add("Twice the peak: served, % of peak", 100 * tally.servedPerSecond() / peak);
        session.add("Twice the peak: refused, % of sent", 100.0 * tally.refused() / tally.sent());
        session.add("Twice the peak: p99 ms of all answers", tally.p99Millis());
        session.add("Twice the peak: largest backlog", (double) run.backlog().peak());
        session.add("Twice the peak: resident MB before", before);
        session.add("Twice the peak: resident MB added", run.usage().residentMegabytes());
    }

    private static Run offer(Session session, double rate, int connections, double seconds) throws Exception {
        Run run = session.run(session.ours, Load.open(List.of(session.ours.thumbStep()), connections, seconds, rate));
        if (run.tally().wrong() > 0) {
            session.report.fail(
                    "At " + Spread.format(rate) + " thumbs/s: " + run.tally().losses());
        }
        return run;
    }
}
