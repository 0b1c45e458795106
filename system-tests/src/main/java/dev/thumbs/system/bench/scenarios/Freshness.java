package dev.thumbs.system.bench.scenarios;

import dev.thumbs.system.bench.load.Catalog;
import dev.thumbs.system.bench.load.Load;
import dev.thumbs.system.bench.report.Spread;
import dev.thumbs.system.bench.sides.Await;
import dev.thumbs.system.bench.sides.Run;
import dev.thumbs.system.bench.sides.Side;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;

/**
 * The time from a thumb's answer until another user sees it counted, at half of the side's peak. Each probe has a blog
 * of its own, which is read just before it is thumbed, so the caches hold the old count for as long as they can.
 */
final class Freshness {

    private static final int PAUSE_MILLIS = 25;
    private static final int PATIENCE_SECONDS = 30;

    private final Side side;
    private final Catalog probes;
    private final Map<Long, Long> thumbedAt = new LinkedHashMap<>();
    private final List<Double> millis = new ArrayList<>();

    private Freshness(Side side, Catalog probes) {
        this.side = side;
        this.probes = probes;
    }

    static void measure(Session session, Side side) throws Exception {
        side.settle();
        // Ten seconds by default: one whole cycle of the peer's sync.
        double seconds = session.sizes.seconds * 10.0 / 6;
        Load load = Load.open(List.of(side.thumbStep()), Session.CONNECTIONS, seconds, session.peak(side) / 2);
        Catalog blogs = side.newCatalog(session.sizes.blogs);
        Freshness freshness = new Freshness(side, side.newCatalog((int) (seconds * 1000 / PAUSE_MILLIS)));
        Future<Run> background = Await.inBackground(() -> side.run(load, blogs));
        Run run;
        try {
            freshness.probe(seconds);
        } finally {
            run = background.get();
        }
        String label = "Thumb to count seen by others" + session.verdict(side, "half of peak", run);
        if (!freshness.thumbedAt.isEmpty()) {
            session.report.fail("%s: %d probes were not counted within %d s, and enter with their age"
                    .formatted(side.name(), freshness.thumbedAt.size(), PATIENCE_SECONDS));
            freshness.thumbedAt.values().forEach(time -> freshness.millis.add(1000 * Await.secondsSince(time)));
        }
        Spread delays = new Spread(freshness.millis);
        session.compare(side, label + ", p50 ms", delays.median());
        session.compare(side, label + ", p99 ms", delays.percentile(99));
    }

    private void probe(double seconds) throws Exception {
        long began = System.nanoTime();
        for (int turn = 0; Await.secondsSince(began) < seconds || !thumbedAt.isEmpty(); turn++) {
            // Even users watch and odd users thumb, since everyone sees their own thumb at once.
            String watcher = side.crowd().credential(2 * turn);
            if (Await.secondsSince(began) < seconds && turn < probes.size()) {
                side.counted(List.of(probes.id(turn)), watcher);
                side.thumb(probes.id(turn), side.crowd().credential(2 * turn + 1));
                thumbedAt.put(probes.id(turn), System.nanoTime());
            } else if (Await.secondsSince(began) > seconds + PATIENCE_SECONDS) {
                return;
            }
            Thread.sleep(PAUSE_MILLIS);
            if (!thumbedAt.isEmpty()) {
                List<Long> counted = side.counted(List.copyOf(thumbedAt.keySet()), watcher);
                counted.forEach(
                        blog -> millis.add(1000 * Await.secondsSince(Objects.requireNonNull(thumbedAt.remove(blog)))));
            }
        }
    }
}
