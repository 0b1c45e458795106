package dev.thumbs.system.bench.scenarios;

import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.Secret;
import dev.thumbs.system.bench.load.Catalog;
import dev.thumbs.system.bench.load.Population;
import dev.thumbs.system.bench.load.Sequence;
import dev.thumbs.system.bench.sides.Await;
import dev.thumbs.system.bench.sides.Cache;
import dev.thumbs.system.bench.sides.Ours;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** How fast a backlog reaches MySQL once the paused sync resumes, beside plain JDBC on the same tables. */
final class Drain {

    private static final String SWITCH = "thumbs-sync.properties";
    private static final int CHANGES_PER_USER = 2;
    private static final int REQUEST_ITEMS = 5_000;
    private static final int JDBC_CHUNK = 2_000;

    private record Pair(long userId, long blogId) {}

    private record Item(String userId, String blogId, boolean thumbed) {}

    private Drain() {}

    static void measure(Session session, String suffix) throws Exception {
        Ours ours = session.ours;
        Catalog synced = ours.newCatalog(session.sizes.blogs);
        Catalog plain = ours.store().newBlogs(session.sizes.blogs, 1);
        for (boolean thumbed : List.of(true, false)) {
            List<Pair> pairs = pairs(session, synced);
            int rows = thumbed ? pairs.size() : 0;
            double rate = throughTheSync(ours, pairs, thumbed);
            ours.store().expectRows(synced, rows, rows);
            double baseline = throughPlainJdbc(ours, pairs(session, plain), thumbed);
            ours.store().expectRows(plain, rows, rows);
            String label = "Draining " + (thumbed ? "thumbs" : "unthumbs") + suffix;
            session.add(label + ": changes/s", rate);
            session.add(label + ": plain JDBC, changes/s", baseline);
            session.add(label + ": % of plain JDBC", 100 * rate / baseline);
        }
    }

    private static List<Pair> pairs(Session session, Catalog blogs) {
        Sequence sequence = session.ours.crowd().sequence();
        int users = session.sizes.users;
        return IntStream.range(0, users * CHANGES_PER_USER)
                .mapToObj(pair -> new Pair(Population.userId(pair % users), blogs.id(sequence.rank(pair))))
                .toList();
    }

    private static double throughTheSync(Ours ours, List<Pair> pairs, boolean thumbed) throws Exception {
        ours.platform().publishConfig(SWITCH, "paused=true");
        try {
            Thread.sleep(1_000); // Nothing shows when the executors have heard of it. The count below would tell.
            for (List<Pair> part : parts(pairs, REQUEST_ITEMS)) {
                List<Item> items = part.stream()
                        .map(pair -> new Item("" + pair.userId(), "" + pair.blogId(), thumbed))
                        .toList();
                ours.http().send("POST", "/api/admin/thumbs", ours.credentials().admin(), items);
            }
            if (ours.pending() != pairs.size()) {
                throw new IllegalStateException(
                        ours.pending() + " of " + pairs.size() + " changes are in the backlog.");
            }
        } finally {
            ours.platform().publishConfig(SWITCH, "paused=false");
        }
        // Timed from the last look before the first seal, so that the switch's own delay doesn't count.
        AtomicLong began = new AtomicLong(System.nanoTime());
        try (Cache cache = new Cache(ours.platform())) {
            Await.until("the sync to resume", Duration.ofMinutes(1), () -> {
                long looked = System.nanoTime();
                boolean sealed = cache.hasSealedBucket();
                if (!sealed) {
                    began.set(looked);
                }
                return sealed;
            });
        }
        ours.settle();
        return pairs.size() / Await.secondsSince(began.get());
    }

    /** One connection, rows in key order, and the counts in the same transaction. No prior rows are read. */
    private static double throughPlainJdbc(Ours ours, List<Pair> pairs, boolean thumbed) throws SQLException {
        String change = thumbed
                ? "INSERT INTO thumb (user_id, blog_id, thumbed_at) VALUES (?, ?, " + System.currentTimeMillis() + ")"
                : "DELETE FROM thumb WHERE user_id = ? AND blog_id = ?";
        try (Connection database = connect(ours.platform());
                PreparedStatement rows = database.prepareStatement(change);
                PreparedStatement counts = database.prepareStatement(
                        "UPDATE blog_count SET thumbs = thumbs + ?, version = version + 1 WHERE blog_id = ?")) {
            database.setAutoCommit(false);
            long began = System.nanoTime();
            for (List<Pair> chunk : parts(pairs, JDBC_CHUNK)) {
                Map<Long, Long> deltas = new TreeMap<>();
                for (Pair pair : chunk) {
                    addBatch(rows, pair.userId(), pair.blogId());
                    deltas.merge(pair.blogId(), thumbed ? 1L : -1L, Long::sum);
                }
                for (Map.Entry<Long, Long> delta : deltas.entrySet()) {
                    addBatch(counts, delta.getValue(), delta.getKey());
                }
                rows.executeBatch();
                counts.executeBatch();
                database.commit();
            }
            return pairs.size() / Await.secondsSince(began);
        }
    }

    private static Connection connect(Platform platform) throws SQLException {
        return DriverManager.getConnection(
                platform.jdbcUrl() + "&useBulkStmts=true", platform.dbUser(), platform.secret(Secret.DB));
    }

    private static void addBatch(PreparedStatement statement, long first, long second) throws SQLException {
        statement.setLong(1, first);
        statement.setLong(2, second);
        statement.addBatch();
    }

    private static List<List<Pair>> parts(List<Pair> pairs, int size) {
        return IntStream.iterate(0, from -> from < pairs.size(), from -> from + size)
                .mapToObj(from -> pairs.subList(from, Math.min(from + size, pairs.size())))
                .toList();
    }
}
