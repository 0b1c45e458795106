package dev.thumbs.system.bench.scenarios;

import dev.thumbs.system.bench.load.Crowd;
import dev.thumbs.system.bench.load.Load;
import dev.thumbs.system.bench.load.Population;
import dev.thumbs.system.bench.load.Sequence;
import dev.thumbs.system.bench.sides.Footprint;
import dev.thumbs.system.bench.sides.Ours;
import dev.thumbs.system.bench.sides.Run;
import java.util.List;
import java.util.Map;

/**
 * A steady tenth of the peak for a long time, with new connections and new blogs each minute. The users are few enough
 * for their records to reach the cap before the first reading, so from then on nothing has a reason to grow.
 */
final class Soak {

    private static final int MINUTE = 60;
    private static final int READINGS = 6;
    private static final int THUMBS_A_USER_A_SECOND = 3;
    private static final double TOLERATED_GROWTH = 1.25;

    private static final List<String> READS = List.of(
            Load.request("GET", "/api/thumbs?blogIds=<page>"),
            Load.request("GET", "/api/blogs"),
            Load.request("GET", "/api/blogs?limit=3&cursor="));

    private Soak() {}

    static void measure(Session session) throws Exception {
        Ours ours = session.ours;
        double rate = session.peak(ours) / 10;
        String thumb = ours.thumbStep();
        List<String> steps = List.of(thumb, thumb, READS.get(0), thumb, thumb, READS.get(1), thumb, READS.get(2));
        int users = (int) Math.ceil(rate * 5 / 8 / THUMBS_A_USER_A_SECOND);
        Sequence sequence =
                Sequence.zipf(new Population(users, session.sizes.blogs), 2 * MINUTE * THUMBS_A_USER_A_SECOND);
        Crowd crowd = ours.crowd(ours.store().newUsers(users), users, sequence);
        Load load = Load.open(steps, Session.CONNECTIONS, MINUTE, rate).withPagesOf(Sizes.PAGE);

        Map<String, Double> first = Map.of();
        int minutes = session.sizes.soakMinutes;
        long served = 0;
        for (int minute = 1; minute <= minutes; minute++) {
            Run run = ours.run(load, crowd, ours.newCatalog(session.sizes.blogs));
            session.verdict(ours, "minute " + minute + " of the soak", run);
            served += run.tally().writes() + run.tally().reads();
            if (minute * READINGS % minutes < READINGS) {
                Map<String, Double> reading = Footprint.of(ours.platform());
                first = first.isEmpty() ? reading : first;
                report(session, "minute " + minute, reading, first);
            }
        }
        session.add("Soak: requests served", (double) served);
    }

    private static void report(Session session, String when, Map<String, Double> reading, Map<String, Double> first) {
        reading.forEach((what, value) -> {
            session.report.add("Soak", what, when, value);
            double before = first.getOrDefault(what, value);
            if (value > TOLERATED_GROWTH * before) {
                session.report.fail("By %s, %s grew from %.0f to %.0f".formatted(when, what, before, value));
            }
        });
    }
}
