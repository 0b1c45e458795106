package dev.thumbs.system.mysql;

import static dev.thumbs.system.blogs.Seeds.thumb;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.blogs.Seeds;
import dev.thumbs.system.faults.FakeClock;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The clocks of blog-service and MySQL are a month off for some seconds, and what is in MySQL comes to no harm. */
@Tag("slow")
class StoredTimesTest {
    private static final Duration MONTH = Duration.ofDays(30);
    private static FakeClock clock;
    private static Site site;

    private final Seeds seeds = new Seeds(site);
    private final long author = Site.freshId();

    @BeforeAll
    static void start() throws Exception {
        clock = new FakeClock();
        site = Site.start(options -> {
            options.executors(1).thumbServices(1).withoutXxlAdmin();
            clock.applyTo(options, "blog-service");
            clock.applyTo(options, "mysql");
        });
    }

    @AfterAll
    static void stop() throws Exception {
        site.close();
        clock.close();
    }

    @Test
    void theFeedOutlastsClocksThatAreAheadOrBehind() throws Exception {
        long blog = seeds.blogs(author, 1).get(0);
        String cursor = seeds.endOfFeed();
        storeThumb(1, blog, Instant.now());
        during(MONTH, () -> storeThumb(2, blog, Instant.now()));
        during(MONTH.negated(), () -> storeThumb(3, blog, Instant.now()));
        runChores();

        assertThat(seeds.changesTo(author, cursor, 100))
                .containsExactlyInAnyOrder("+1:" + blog, "+2:" + blog, "+3:" + blog);
        assertThat(thumbTimes(blog))
                .hasSize(3)
                .allMatch(time -> time.isAfter(Instant.now().minus(Duration.ofHours(1))));
    }

    @Test
    void trendingRecoversUnaidedAndReconcileRepairsTheTimes() throws Exception {
        List<Long> blogs = seeds.blogs(author, 3);
        long hit = blogs.get(1);
        for (int place = 0; place < 3; place++) {
            long blog = blogs.get(place);
            seeds.set(IntStream.range(0, 30 - 10 * place)
                    .mapToObj(i -> thumb(Site.freshId(), blog, null))
                    .toList());
        }
        Client writer = site.newUser();
        long[] posted = new long[1];
        during(MONTH, () -> {
            storeThumb(Site.freshId(), hit, Instant.now().plus(MONTH));
            posted[0] = writer.postBlog();
        });

        Site.await().untilAsserted(() -> assertThat(seeds.trendingAmong(blogs)).isEqualTo(blogs));
        assertThat(reconcile("").expectProblem(409, "drift_found").body()).contains("in the future");
        reconcile("?param=repair").expect(200);
        assertThat(reconcile("").expect(200).body()).contains("no drift");

        Instant soon = Instant.now().plus(Duration.ofHours(1));
        assertThat(thumbTimes(hit)).hasSize(21).allMatch(soon::isAfter);
        Site.await()
                .untilAsserted(() -> assertThat(Instant.parse(site.admin()
                                .get("/api/blogs/" + posted[0])
                                .json()
                                .get("createdAt")
                                .stringValue()))
                        .isBefore(soon));
        assertThat(writer.postBlog()).isGreaterThan(posted[0]);
        assertThat(seeds.trendingAmong(blogs)).isEqualTo(blogs);
    }

    @Test
    void reconcileRepairsAWrongWeight() {
        List<Long> blogs = seeds.blogs(author, 2);
        seeds.set(List.of(thumb(1, blogs.get(0), null), thumb(2, blogs.get(0), null), thumb(1, blogs.get(1), null)));
        site.sql()
                .sql("UPDATE blog_count SET heat = heat * 5 WHERE blog_id = ?")
                .param(blogs.get(1))
                .update();

        assertThat(reconcile("").expectProblem(409, "drift_found").body()).contains("weight in trending");
        reconcile("?param=repair").expect(200);
        Site.await().untilAsserted(() -> assertThat(seeds.trendingAmong(blogs)).isEqualTo(blogs));
    }

    /** Lasts at least 12 s, and takes in a run of the chores, which expire the feed. */
    private void during(Duration shift, Runnable action) throws Exception {
        clock.shift(shift);
        try {
            Thread.sleep(2000);
            action.run();
            runChores();
            Thread.sleep(10_000);
        } finally {
            clock.shift(Duration.ZERO);
        }
        Thread.sleep(2000);
    }

    /** Sends what the sync would, so that the thumb has this time whatever the other services' clocks say. */
    private void storeThumb(long user, long blog, Instant at) {
        PlayedExecutor executor = new PlayedExecutor(site);
        assertThat(executor.sendThumb(executor.fence(PlayedExecutor.PARTITIONS.of(user)), user, blog, at))
                .isTrue();
    }

    private List<Instant> thumbTimes(long blog) {
        return site.admin().all("/api/blogs/" + blog + "/thumbs").stream()
                .map(liker -> Instant.parse(liker.get("thumbedAt").stringValue()))
                .toList();
    }

    private void runChores() {
        Site.await()
                .untilAsserted(
                        () -> site.admin().post("/api/admin/jobs/chores", null).expect(200));
    }

    private Reply reconcile(String query) {
        return site.admin().post("/api/admin/jobs/reconcile" + query, null);
    }
}
