package dev.thumbs.system.bench.scenarios;

import dev.thumbs.system.bench.load.Catalog;
import dev.thumbs.system.bench.sides.Await;
import dev.thumbs.system.bench.sides.Ours;
import dev.thumbs.system.bench.sides.Store;
import java.time.Duration;
import java.util.List;

/** Scenarios on millions of rows. */
final class Bulk {

    /** The seed comes in blocks of users who thumbed the same blogs, which keeps all three indexes' inserts close. */
    private static final int BLOCK_USERS = 1_000;

    private static final int BLOCK_BLOGS = 100;

    private Bulk() {}

    /** Routes and the drain, with the table at one size and then at ten times that. */
    static void scale(Session session) throws Exception {
        Store store = session.ours.store();
        long small = session.sizes.rows / 5;
        session.large();
        if (store.allThumbs() > small) {
            throw new IllegalStateException("The table is too large already. Run `scale` alone, with --warm-up 0.");
        }
        for (long rows : List.of(small, 10 * small)) {
            session.report.progress("Seeding %,d rows".formatted(rows));
            for (long stored = store.allThumbs(); stored < rows; stored += BLOCK_USERS * BLOCK_BLOGS) {
                store.seedThumbs(BLOCK_USERS, store.newBlogs(BLOCK_BLOGS, BLOCK_BLOGS));
            }
            String size = " at %,d rows".formatted(rows);
            if (session.isFirst("scale")) {
                Drain.measure(session, ", warm-up");
            }
            for (int round = 0; round < session.rounds; round++) {
                Routes.measure(session, "Route" + size + ", ms");
                Drain.measure(session, size);
            }
        }
    }

    /** From the request until the last row is gone. */
    static void removal(Session session) throws Exception {
        Ours ours = session.ours;
        int thumbs = session.sizes.users;
        Catalog blog = ours.store().newBlogs(1, 1);
        ours.store().seedThumbs(10 * thumbs, blog);
        remove(session, "Deleting a blog with %,d thumbs".formatted(10 * thumbs), "/api/blogs/" + blog.id(0), blog);
        Subjects purged = Subjects.seed(ours, thumbs);
        String user = " a user with %,d thumbs".formatted(thumbs);
        remove(session, "Purging" + user, "/api/admin/users/" + purged.userId() + "/thumbs", purged.thumbed());
        Subjects erased = Subjects.seed(ours, thumbs);
        remove(session, "Erasing" + user, "/api/admin/users/" + erased.userId(), erased.thumbed());
    }

    private static void remove(Session session, String what, String path, Catalog emptied) throws Exception {
        long began = System.nanoTime();
        session.ours.admin("DELETE", path);
        session.add(what + ": ms to answer", 1000 * Await.secondsSince(began));
        finishChores(session.ours);
        double seconds = Await.secondsSince(began);
        session.ours.store().expectRows(emptied, 0, 0);
        session.add(what + ": seconds to finish", seconds);
    }

    /** Runs the job by hand, so as not to wait for its timer. */
    static void finishChores(Ours ours) throws Exception {
        Await.until("the removals", Duration.ofMinutes(10), () -> {
            ours.admin("POST", "/api/admin/jobs/chores");
            return ours.store().unfinishedChores() == 0;
        });
        ours.settle();
    }
}
