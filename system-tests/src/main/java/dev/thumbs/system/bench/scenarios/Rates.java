package dev.thumbs.system.bench.scenarios;

import static dev.thumbs.system.bench.scenarios.Session.CONNECTIONS;

import dev.thumbs.system.bench.load.Crowd;
import dev.thumbs.system.bench.load.Load;
import dev.thumbs.system.bench.load.Sequence;
import dev.thumbs.system.bench.load.Tally;
import dev.thumbs.system.bench.sides.Ours;
import dev.thumbs.system.bench.sides.Run;
import dev.thumbs.system.bench.sides.Side;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ObjDoubleConsumer;

/** Closed loops: each connection sends its next request as soon as the last is answered. */
final class Rates {

    private static final int READS_PER_THUMB = 20;
    private static final String STATE_READ = Load.request("GET", "/api/thumbs?blogIds=<page>");

    private Rates() {}

    static void headline(Session session, Side side) throws Exception {
        Run run = thumbs(session, side, CONNECTIONS, session.sizes.headlineSeconds);
        session.notePeak(side, run);
        if (side.equals(session.ours)) {
            session.add(
                    "Largest backlog at 256 connections", (double) run.backlog().peak());
        }
        reportCpu(session, side, run);
    }

    static void fewConnections(Session session, Side side) throws Exception {
        // Long enough to include one of the peer's syncs, which come every 10 s.
        thumbs(session, side, 64, session.sizes.seconds * 10.0 / 6);
    }

    private static Run thumbs(Session session, Side side, int connections, double seconds) throws Exception {
        Run run = session.run(side, Load.closed(List.of(side.thumbStep()), connections, seconds));
        String what = connections + " connections";
        String label = what + session.verdict(side, what, run);
        session.compare(side, "Thumbs/s, " + label, run.tally().servedPerSecond());
        session.compare(side, "p50 ms, " + label, run.tally().p50Millis());
        session.compare(side, "p99 ms, " + label, run.tally().p99Millis());
        return run;
    }

    private static void reportCpu(Session session, Side side, Run run) {
        ObjDoubleConsumer<String> add = (row, seconds) -> session.report.add(
                "CPU for each thumb, microseconds",
                row,
                side.name(),
                seconds * 1e6 / run.tally().writes());
        double rest = run.usage().busySeconds()
                - run.usage().platformSeconds()
                - run.tally().cpuSeconds();
        if (side.equals(session.ours)) {
            run.usage().processSeconds().forEach(add::accept);
            add.accept("Everything else on the machine", rest);
        } else {
            add.accept("Our idle platform", run.usage().platformSeconds());
            add.accept("The peer, its servers and everything else", rest);
        }
        add.accept("wrk", run.tally().cpuSeconds());
        add.accept("Total", run.usage().busySeconds());
    }

    static void feed(Session session, Side side) throws Exception {
        List<String> view = side.feedSteps();
        Run run = session.run(side, Load.closed(view, CONNECTIONS, session.sizes.seconds));
        String verdict = session.verdict(side, "feed", run);
        session.compare(side, "Feed views/s" + verdict, run.tally().servedPerSecond() / view.size());
    }

    static void lone(Session session, Side side) throws Exception {
        double seconds = session.sizes.seconds / 3.0;
        Run thumb = session.run(side, Load.closed(List.of(side.thumbStep()), 1, seconds));
        session.compare(
                side,
                "One lone thumb, p50 ms" + session.verdict(side, "lone", thumb),
                thumb.tally().p50Millis());
        if (side.equals(session.ours)) {
            Run read = session.run(
                    side, Load.closed(List.of(STATE_READ), 1, seconds).withPagesOf(Sizes.PAGE));
            session.add(
                    "One lone read of 20 states, p50 ms" + session.verdict(side, "lone read", read),
                    read.tally().p50Millis());
        }
    }

    /** Has users enough for the peak rate. If it goes faster still, it ends early. */
    static void viral(Session session) throws Exception {
        Ours ours = session.ours;
        double peak = session.peak(ours);
        int users = (int) (peak * session.sizes.seconds) + 1;
        Crowd strangers = ours.crowd(ours.store().newUsers(users), users, Sequence.viral(users));
        Load load = Load.closed(List.of(ours.thumbStep()), CONNECTIONS, session.sizes.seconds);
        reportRate(session, "One viral blog, new users", ours.run(load, strangers, ours.newCatalog(1)), peak);
    }

    static void mix(Session session) throws Exception {
        double peak = session.peak(session.ours);
        List<String> steps = new ArrayList<>(Collections.nCopies(READS_PER_THUMB, STATE_READ));
        steps.add(session.ours.thumbStep());
        for (int ids : List.of(1, Sizes.PAGE)) {
            Load load = Load.closed(steps, CONNECTIONS, session.sizes.seconds).withPagesOf(ids);
            reportRate(session, "20:1 mix, " + ids + "-id reads", session.run(session.ours, load), peak);
        }
    }

    static void reportRate(Session session, String what, Run run, double peak) {
        String label = what + session.verdict(session.ours, what, run);
        Tally tally = run.tally();
        session.add(label + ": requests/s", tally.servedPerSecond());
        session.add(label + ": % of the thumb rate", 100 * tally.servedPerSecond() / peak);
        session.add(label + ": p99 ms", tally.p99Millis());
    }
}
