package dev.thumbs.system.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.Secret;
import dev.thumbs.deploy.xxljob.XxlAdmin;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Runs when {@code THUMBS_XXL_ADMIN_JAR} and {@code THUMBS_XXL_ADMIN_SCHEMA} give the platform the real admin. */
class RealAdminTest extends SystemTest {

    private XxlAdmin admin;
    private String group;

    @BeforeEach
    void signIn() {
        assumeTrue(site.platform().xxlAdminUrl().isPresent(), "THUMBS_XXL_ADMIN_JAR is not set");
        admin = XxlAdmin.signIn(
                site.platform().xxlAdminUrl().get(), "admin", site.platform().secret(Secret.XXL_PASSWORD));
        group = admin.groupId();
    }

    @Test
    void theAdminGivesEachExecutorItsShardAndShowsWhatItSynced() {
        int shards = site.platform().members("job-executor").size();
        await().until(() -> admin.refreshExecutors().size() == shards);
        long since = newestRun("bucketSync");
        long blog = site.newBlog();
        Set<String> seen = new HashSet<>();

        await().until(() -> {
            site.newUser().thumb(blog).expect(200);
            for (JsonNode run : endedRuns("bucketSync", since)) {
                String shard = run.get("executorShardingParam").asString("");
                if (run.get("handleCode").asInt() == 200 && shard.endsWith("/" + shards)) {
                    int index = Integer.parseInt(shard.substring(0, shard.indexOf('/')));
                    List<Integer> partitions = Summaries.partitions(log(run));
                    assertThat(partitions).allMatch(partition -> partition % shards == index);
                    if (!partitions.isEmpty()) {
                        seen.add(run.get("executorAddress").asString());
                    }
                }
            }
            return seen.size() == shards;
        });
    }

    @Test
    void aManualRunShowsItsResultOrItsCause() {
        long unknown = Site.freshId();
        JsonNode good = runOnce("warmUp", site.newBlog() + "," + unknown);
        assertThat(good.get("handleCode").asInt()).isEqualTo(200);
        assertThat(log(good)).contains("1 blogs", "" + unknown);

        JsonNode bad = runOnce("warmUp", "seven");
        assertThat(bad.get("handleCode").asInt()).isEqualTo(500);
        assertThat(bad.get("handleMsg").asString()).contains("warmUp takes");
    }

    @Test
    @Tag("slow")
    void aServicesFailureReadsAsASentence() {
        long blog = site.newBlog();
        site.sql().sql("RENAME TABLE blog_count TO blog_count_away").update();
        try {
            JsonNode run = runOnce("warmUp", "" + blog);

            assertThat(run.get("handleCode").asInt()).isEqualTo(500);
            assertThat(List.of(run.get("handleMsg").asString(), log(run)))
                    .allSatisfy(
                            text -> assertThat(text).contains("blog-service").doesNotContain("{", "&quot;", "&amp;"));
        } finally {
            site.sql().sql("RENAME TABLE blog_count_away TO blog_count").update();
        }
    }

    @Test
    @Tag("slow")
    void anErasureIsCarriedOutWhileTheAdminIsDownAndTheAdminGetsItsJobsBack() {
        long blog = site.newBlog();
        Client erased = site.newUser();
        Member process = site.platform().member("xxl-job-admin");
        process.kill();
        try {
            // The runs that the admin had started must be over.
            double before = takeovers();
            await().until(() -> takeovers() > before);
            erased.thumb(blog).expect(200);
            await().until(() -> site.rows(blog) == 1);

            site.admin().delete("/api/admin/users/" + erased.id()).expect(202);

            await().until(() -> site.rows(blog) == 0);
        } finally {
            process.start();
        }
        await().atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> {
                    double before = takeovers();
                    Thread.sleep(15_000); // Longer than a run and its grace.
                    return takeovers() == before;
                });
    }

    private double takeovers() {
        return site.metric("job-executor", "thumbs_job_takeovers_total", "chores");
    }

    private JsonNode runOnce(String handler, String param) {
        long since = newestRun(handler);
        admin.call("/jobinfo/trigger", Map.of("id", jobId(handler), "executorParam", param, "addressList", ""));
        return await().until(
                        () -> endedRuns(handler, since).stream().findFirst().orElse(null), Objects::nonNull);
    }

    private long newestRun(String handler) {
        return runs(handler).stream()
                .mapToLong(run -> run.get("id").asLong())
                .max()
                .orElse(0);
    }

    private List<JsonNode> endedRuns(String handler, long since) {
        return runs(handler).stream()
                .filter(run ->
                        run.get("id").asLong() > since && run.get("handleCode").asInt() != 0)
                .toList();
    }

    private List<JsonNode> runs(String handler) {
        Map<String, String> filter = Map.of(
                "jobGroup", group, "jobId", jobId(handler), "logStatus", "-1", "filterTime", "", "pagesize", "10");
        return admin.call("/joblog/pageList", filter).get("data").valueStream().toList();
    }

    private String log(JsonNode run) {
        return admin.call("/joblog/logDetailCat", Map.of("logId", run.get("id").asString(), "fromLineNum", "1"))
                .get("logContent")
                .asString();
    }

    private String jobId(String handler) {
        return admin.findJob(group, handler).orElseThrow().get("id").asString();
    }
}
