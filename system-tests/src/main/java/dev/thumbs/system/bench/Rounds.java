package dev.thumbs.system.bench;

import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.PlatformOptions;
import dev.thumbs.system.bench.load.Sequence;
import dev.thumbs.system.bench.report.Report;
import dev.thumbs.system.bench.scenarios.Scenario;
import dev.thumbs.system.bench.scenarios.Scenario.Kind;
import dev.thumbs.system.bench.scenarios.Session;
import dev.thumbs.system.bench.scenarios.Sizes;
import dev.thumbs.system.bench.sides.Cache;
import dev.thumbs.system.bench.sides.Ours;
import dev.thumbs.system.bench.sides.Peer;
import dev.thumbs.system.bench.sides.Side;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The order of work: each side warms up once, then the sides take turns. Each settles before the next begins. */
record Rounds(Set<Scenario> scenarios, int rounds, Sizes sizes, Map<String, URI> peers, Report report) {

    void run(Platform platform) throws Exception {
        try (Connection database = platform.connect()) {
            Sequence sequence = sizes.sequence();
            Ours ours = new Ours(platform, database, sizes.population(), sequence);
            describe(ours);
            Session session = new Session(ours, sizes, rounds, report);
            Map<Side, List<Scenario>> turns = new LinkedHashMap<>();
            turns.put(ours, chosen(scenario -> scenario.kind() != Kind.ON_REQUEST));
            for (Map.Entry<String, URI> peer : peers.entrySet()) {
                report.progress("Signing in to " + peer.getKey());
                turns.put(
                        new Peer(peer.getKey(), peer.getValue(), sizes.population(), sequence, platform, report),
                        turns.size() == 1
                                ? chosen(scenario -> scenario.kind() == Kind.COMPARED)
                                : chosen(Scenario.THUMBS::equals));
            }
            for (Map.Entry<Side, List<Scenario>> turn : turns.entrySet()) {
                session.warmUp(turn.getKey(), turn.getValue().contains(Scenario.FEED));
            }
            for (int round = 1; round <= rounds; round++) {
                session.beginRound(round);
                for (Map.Entry<Side, List<Scenario>> turn : turns.entrySet()) {
                    take(session, turn.getKey(), turn.getValue());
                }
            }
            take(session, ours, chosen(scenario -> scenario.kind() == Kind.ON_REQUEST));
        }
    }

    private static void take(Session session, Side side, List<Scenario> turn) throws Exception {
        for (Scenario scenario : turn) {
            scenario.run(session, side);
        }
        side.settle();
    }

    private List<Scenario> chosen(Predicate<Scenario> wanted) {
        return scenarios.stream().filter(wanted).toList();
    }

    private void describe(Ours ours) throws SQLException {
        try (Cache cache = new Cache(ours.platform())) {
            report.note("%d cores, JDK %s, %s, %s; processes %s; %,d users, %,d blogs; median and range of %d rounds"
                    .formatted(
                            Runtime.getRuntime().availableProcessors(),
                            Runtime.version(),
                            cache.version(),
                            ours.store().version(),
                            ours.platform().members(),
                            sizes.population().users(),
                            sizes.population().blogs(),
                            rounds));
        }
        PlatformOptions.variable("JDK_JAVA_OPTIONS")
                .ifPresent(options -> report.note("JDK_JAVA_OPTIONS gives every JVM started here " + options));
    }
}
