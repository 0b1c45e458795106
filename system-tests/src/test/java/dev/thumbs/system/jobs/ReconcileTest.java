package dev.thumbs.system.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.checker.Checker;
import dev.thumbs.system.checker.Workload;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class ReconcileTest extends JobTest {

    @BeforeAll
    static void repairWhatOtherTestsPlanted() {
        Site.shared()
                .admin()
                .post("/api/admin/jobs/reconcile?param=repair", null)
                .expect(200);
    }

    @Test
    void findsAndRepairsEachKindOfDrift() {
        long miscounted = site.newBlog();
        long miscached = site.newBlog();
        Client forgetful = site.newUser();
        Client inventive = site.newUser();
        Client garbled = site.newUser();
        for (Client user : List.of(forgetful, inventive, garbled)) {
            user.thumb(miscounted).expect(200);
        }
        site.awaitSynced();
        double alarmsBefore = driftMetric();

        site.sql()
                .sql("UPDATE blog_count SET thumbs = 7, version = version + 1 WHERE blog_id = ?")
                .param(miscounted)
                .update();
        try (Jedis redis = site.redis()) {
            redis.set(KEYS.count(miscached), "9,1000");
            redis.hdel(KEYS.record(forgetful.id()), "" + miscounted);
            redis.hset(KEYS.record(inventive.id()), "" + miscached, "1");
            redis.hset(KEYS.record(garbled.id()), "" + miscounted, "yes");
        }

        assertThat(run("reconcile", "").expectProblem(409, "drift_found").body())
                .contains("stored counts (1 wrong)", "cached counts (1 wrong)", "user records (3 wrong)");
        assertThat(driftMetric()).isEqualTo(alarmsBefore + 5);
        assertThat(storedCount(miscounted))
                .as("the count, as nobody asked for a repair")
                .isEqualTo(7);

        assertThat(run("reconcile", "repair").expect(200).json().get("log").toString())
                .contains(
                        "Repaired: blog " + miscounted + " had the count 7 for 3 rows",
                        "Repaired: blog " + miscached + " was cached as 9",
                        "user " + forgetful.id() + " lacked the thumb",
                        "user " + inventive.id() + " had a thumb",
                        "user " + garbled.id() + " could not be read");
        assertThat(result("reconcile", "")).endsWith("no drift");
        assertThat(storedCount(miscounted)).isEqualTo(3);
        assertThat(forgetful.state(miscounted).get("thumbed").asBoolean()).isTrue();
        assertThat(inventive.state(miscached).get("thumbed").asBoolean()).isFalse();
    }

    @Test
    void raisesNoAlarmUnderTraffic() {
        try (Checker load = Checker.start(site, new Workload(100, 10, 1000, 1))) {
            load.awaitSteady();
            load.purge(2);
            for (int i = 0; i < 3; i++) {
                assertThat(result("reconcile", "")).endsWith("no drift");
            }
            assertThat(load.finish().examples()).isEmpty();
        }
    }

    @Test
    void aRepairLosesNoThumbThatIsSyncedMeanwhile() throws InterruptedException {
        long blog = site.newBlog();
        site.sql()
                .sql("UPDATE blog_count SET thumbs = 5, version = version + 1 WHERE blog_id = ?")
                .param(blog)
                .update();
        Thread crowd = new Thread(() ->
                LongStream.range(0, 300).forEach(i -> site.newUser().thumb(blog).expect(200)));
        crowd.start();
        await().until(() -> site.rows(blog) > 0);

        assertThat(result("reconcile", "repair")).contains("stored counts (1 repaired)");

        crowd.join();
        site.awaitSynced();
        assertThat(storedCount(blog)).isEqualTo(site.rows(blog)).isEqualTo(300);
    }

    @Test
    void aHeavyUsersPartialRecordAndADeletedBlogAreNotDrift() {
        long first = Site.freshId();
        Client heavy = site.newUser();
        List<String> blogs =
                LongStream.range(first, first + 600).mapToObj(Long::toString).toList();
        site.admin()
                .post(
                        "/api/admin/blogs",
                        blogs.stream()
                                .map(id -> Map.of("id", id, "authorId", "" + first))
                                .toList())
                .expect(200);
        site.admin()
                .post(
                        "/api/admin/thumbs",
                        blogs.stream()
                                .map(id -> Map.of("userId", "" + heavy.id(), "blogId", id, "thumbed", true))
                                .toList())
                .expect(200);
        site.awaitSynced();
        heavy.unthumb(first).expect(200);
        site.awaitSynced();
        site.admin().delete("/api/blogs/" + (first + 599)).expect(204);
        await().until(() -> site.rows(first + 599) == 0);

        assertThat(result("reconcile", "")).endsWith("no drift");
    }

    private long storedCount(long blog) {
        return site.sql()
                .sql("SELECT thumbs FROM blog_count WHERE blog_id = ?")
                .param(blog)
                .query(Long.class)
                .single();
    }

    private double driftMetric() {
        return site.metric("job-executor", "thumbs_reconcile_drift_total", "");
    }
}
