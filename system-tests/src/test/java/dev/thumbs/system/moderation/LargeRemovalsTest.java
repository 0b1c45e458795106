package dev.thumbs.system.moderation;

import static dev.thumbs.system.blogs.Seeds.thumb;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.blogs.Seeds;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** Removals of many rows, with the processes that work on them killed half way. */
@Tag("slow")
class LargeRemovalsTest extends SystemTest {

    private static final int BATCH = 10_000;

    private final Seeds seeds = new Seeds(site);
    private final long author = Site.freshId();
    private final long user = Site.freshId();
    private final Instant now = Instant.now();

    @Test
    void aBlogWithAMillionThumbsIsDeleted() {
        int thumbs = 1_000_000;
        List<Long> blogs = seeds.blogs(author, 2);
        long viral = blogs.get(0);
        for (int from = 0; from < thumbs; from += BATCH) {
            seeds.set(IntStream.range(from, from + BATCH)
                    .mapToObj(i -> thumb(user + i, viral, now))
                    .toList());
        }
        seeds.awaitCount(viral, thumbs);
        String likers = "/api/blogs/" + viral + "/thumbs?cursor=likers_" + Long.toString(now.toEpochMilli(), 36) + "_"
                + Long.toString(user + thumbs / 2, 36);
        long reads = rowsRead();
        assertThat(site.admin().get(likers).items()).hasSize(20);
        assertThat(rowsRead() - reads).as("rows read for a page half way").isLessThan(10_000);
        String start = seeds.endOfFeed();

        site.admin().delete("/api/blogs/" + viral).expect(204);
        Site.await().until(() -> site.rows(viral) < thumbs);
        site.newUser().thumb(blogs.get(1)).expect(200);
        seeds.awaitReceived(author, 1);
        crash(() -> site.rows(viral), "job-executor", "blog-service", "mysql");
        seeds.awaitChores();

        assertThat(site.rows(viral)).isZero();
        BitSet reported = new BitSet();
        seeds.readFeed(start, BATCH, change -> {
            if (change.get("blogId").stringValue().equals("" + viral)) {
                int i = (int) (Long.parseLong(change.get("userId").stringValue()) - user);
                assertThat(reported.get(i)).as("user %d reported before", i).isFalse();
                reported.set(i);
            }
        });
        assertThat(reported.cardinality()).isEqualTo(thumbs);
    }

    @Test
    void aPurgeAndAnErasureOutliveCrashesAndAnEmptiedRedis() {
        List<Long> blogs = seeds.blogs(author, 3 * BATCH);
        for (long each : List.of(user, user + 1)) {
            for (int from = 0; from < blogs.size(); from += BATCH) {
                seeds.set(blogs.subList(from, from + BATCH).stream()
                        .map(blog -> thumb(each, blog, now))
                        .toList());
            }
        }
        seeds.set(List.of(thumb(user + 2, blogs.get(0), now)));

        site.admin().delete("/api/admin/users/" + user + "/thumbs").expect(202);
        site.admin().delete("/api/admin/users/" + (user + 1)).expect(202);
        Site.await().until(() -> rowsOfBoth() < 2L * blogs.size());
        site.members("job-executor").forEach(Member::kill);
        for (Member master : site.platform().redisMasters()) {
            try (Jedis redis = site.redis(master)) {
                redis.flushAll();
            }
        }
        crash(this::rowsOfBoth, "job-executor", "blog-service");
        seeds.awaitChores();

        assertThat(rowsOfBoth()).isZero();
        seeds.awaitReceived(author, 1);
        Site.await()
                .untilAsserted(
                        () -> assertThat(seeds.trendingAmong(Set.copyOf(blogs))).isSubsetOf(blogs.get(0)));
    }

    private void crash(Supplier<Long> rowsLeft, String... names) {
        List<Member> members =
                Stream.of(names).flatMap(name -> site.members(name).stream()).toList();
        long left = rowsLeft.get();
        members.forEach(Member::kill);
        members.forEach(Member::launch);
        members.forEach(Member::awaitHealthy);
        site.platform().awaitRoutes();
        assertThat(left).as("rows left at the crash").isPositive();
    }

    private long rowsOfBoth() {
        return site.sql()
                .sql("SELECT COUNT(*) FROM thumb WHERE user_id IN (?, ?)")
                .params(user, user + 1)
                .query(Long.class)
                .single();
    }

    private long rowsRead() {
        return site
                .sql()
                .sql("SHOW GLOBAL STATUS LIKE 'Handler_read%'")
                .query((row, n) -> row.getLong(2))
                .list()
                .stream()
                .mapToLong(Long::longValue)
                .sum();
    }
}
