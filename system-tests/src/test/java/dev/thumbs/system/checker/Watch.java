package dev.thumbs.system.checker;

import static dev.thumbs.system.harness.Site.await;

import dev.thumbs.system.checker.Findings.Kind;
import dev.thumbs.system.harness.Site;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.RecoverableDataAccessException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.jdbc.core.RowCallbackHandler;

/** During the load: follows the change feed, and compares stored counts with their rows in single snapshots. */
final class Watch implements AutoCloseable {

    private static final String SNAPSHOT = """
            SELECT blog_id, thumbs, (SELECT COUNT(*) FROM thumb WHERE thumb.blog_id = blog_count.blog_id)
            FROM blog_count WHERE blog_id IN (:blogs) AND NOT deleted
            """;

    private final Site site;
    private final Cast cast;
    private final Findings findings;
    private final Feed feed;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private int snapshots;

    Watch(Site site, Cast cast, Findings findings, Set<Integer> deleted) {
        this.site = site;
        this.cast = cast;
        this.findings = findings;
        feed = new Feed(site.admin(), cast, findings, deleted);
    }

    synchronized void start() {
        await().until(feed::catchUp);
        Object unused = timer.scheduleWithFixedDelay(this::look, 0, 500, TimeUnit.MILLISECONDS);
    }

    synchronized void finish(Rows rows) {
        timer.shutdown();
        await().until(feed::catchUp);
        feed.compare(rows);
    }

    private synchronized void look() {
        try {
            compareSnapshot();
            feed.catchUp();
        } catch (UncheckedIOException
                | DataAccessResourceFailureException
                | RecoverableDataAccessException
                | TransientDataAccessException away) {
            // The gateway or MySQL is the fault of the moment.
        } catch (RuntimeException | AssertionError e) {
            findings.add(Kind.WRONG, "the watch failed: " + e);
        }
    }

    private void compareSnapshot() {
        site.sql()
                .sql(SNAPSHOT)
                .param("blogs", List.of(cast.blogId(Cast.VIRAL), cast.blogId(snapshots % cast.blogs())))
                .query((RowCallbackHandler) row -> findings.add(
                        Kind.DOUBLED,
                        Math.abs(row.getLong(2) - row.getLong(3)),
                        "under load, blog %d stores %d for %d rows"
                                .formatted(row.getLong(1), row.getLong(2), row.getLong(3))));
        snapshots++;
    }

    @Override
    public synchronized String toString() {
        return feed.changes() + " feed changes, " + snapshots + " snapshots";
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
