package dev.thumbs.system.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.util.List;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class OperatorJobsTest extends JobTest {

    @Test
    void onlyAnAdminRunsJobsAndMistakesAreNamed() {
        site.anonymous().post("/api/admin/jobs/warmUp", null).expectProblem(401);
        site.newUser().post("/api/admin/jobs/warmUp", null).expectProblem(403);
        assertThat(run("warmup", "").expectProblem(404, "job_not_found").body()).contains("bucketSync", "warmUp");
        run("reconcile", "fix").expectProblem(400, "invalid_job_param");
        run("chores", "now").expectProblem(400, "invalid_job_param");
        run("dropExpiry", "now").expectProblem(400, "invalid_job_param");
        run("bucketSweep", "16").expectProblem(400, "invalid_job_param");
        for (String param : List.of("0", "-5", "7.9", "1,abc", ",", "9223372036854775808")) {
            run("warmUp", param).expectProblem(400, "invalid_job_param");
        }
    }

    @Test
    void warmUpCachesTheCountsOfGivenOrTrendingBlogs() {
        long blog = site.newBlog();
        long unknown = Site.freshId();
        site.newUser().thumb(blog).expect(200);
        site.awaitSynced();
        try (Jedis redis = site.redis()) {
            redis.del(KEYS.count(blog));
            assertThat(result("warmUp", blog + "," + unknown)).contains("1 blogs", "" + unknown);
            assertThat(redis.get(KEYS.count(blog))).startsWith("1,");

            await().untilAsserted(() -> {
                long top = Long.parseLong(site.admin()
                        .get("/api/blogs/trending")
                        .json()
                        .at("/items/0/id")
                        .asString("0"));
                redis.del(KEYS.count(top));
                result("warmUp", "");
                assertThat(redis.exists(KEYS.count(top))).isTrue();
            });
        }
    }

    @Test
    void thePauseSwitchHoldsBackEveryWayOfSyncing() {
        long blog = site.newBlog();
        Client user = site.newUser();
        try (Site.Change pause = site.pauseSync()) {
            user.thumb(blog).expect(200);
            assertThat(result("bucketSync", "")).startsWith("paused");
            assertThat(result("bucketSweep", "")).startsWith("paused");
            assertThat(run("reconcile", "repair").expect(200).body()).doesNotContain("" + user.id(), "" + blog);
            assertThat(site.rows(blog)).isZero();
            assertThat(user.state(blog).get("count").asLong()).isOne();
        }
        site.awaitSynced();
        assertThat(site.rows(blog)).isOne();
    }
}
