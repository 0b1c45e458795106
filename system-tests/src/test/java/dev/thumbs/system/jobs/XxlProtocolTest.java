package dev.thumbs.system.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.Secret;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The real executors, driven over XXL-Job's wire protocol by a test that plays the admin. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class XxlProtocolTest extends SystemTest {

    private PlayedAdmin admin;
    private Site.Change change;
    private List<String> executors;
    private String first;

    @BeforeAll
    void handTheExecutorsToThePlayedAdmin() throws IOException {
        admin = new PlayedAdmin(site.platform().secret(Secret.XXL_TOKEN));
        List<Member> members = site.platform().members("job-executor");
        if (site.platform().xxlAdminUrl().isEmpty()) {
            assertThatThrownBy(() -> connect("127.0.0.1", members.get(0)))
                    .as("an XXL-Job port with no admin")
                    .isInstanceOf(ConnectException.class);
        }
        change = site.restartWith("job-executor", Map.of("thumbs.xxl.admins", admin.url()));
        executors = members.stream()
                .map(member -> "http://127.0.0.1:" + member.xxlPort() + "/")
                .toList();
        first = executors.get(0);
        await().untilAsserted(() -> assertThat(admin.executors).hasSameElementsAs(executors));
    }

    @AfterAll
    void aStoppingExecutorReportsItsRunAndSignsOff() {
        try (PlayedAdmin played = admin) {
            Map<String, Object> slice = played.trigger("bucketSync", "", 0, 1);
            try (Site.Change undo = change) {
                start(first, slice);
            }
            assertThat(played.awaitResult(slice).get("handleMsg").asString()).containsAnyOf("shutting down", "synced");
            assertThat(played.executors).isEmpty();
        }
    }

    @Test
    void eachExecutorSyncsItsShardAndItsLogSaysSo() {
        int shards = executors.size();
        List<Map<String, Object>> slices = IntStream.range(0, shards)
                .mapToObj(shard -> admin.trigger("bucketSync", "", shard, shards))
                .toList();
        long blog = site.newBlog();
        IntStream.range(0, shards).forEach(shard -> start(executors.get(shard), slices.get(shard)));
        // For their first second, the runs share the work with those that had taken it over.
        AtomicInteger thumbs = new AtomicInteger();
        await().pollInterval(Duration.ofMillis(50)).until(() -> {
            site.newUser().thumb(blog).expect(200);
            thumbs.incrementAndGet();
            return slices.stream().allMatch(admin::hasResult);
        });

        IntStream.range(0, shards).forEach(shard -> {
            JsonNode result = admin.awaitResult(slices.get(shard));
            assertThat(result.get("handleCode").asInt()).as("%s", result).isEqualTo(200);
            String log = admin.log(executors.get(shard), slices.get(shard));
            assertThat(log).contains("shard " + shard + " of " + shards);
            assertThat(Summaries.partitions(log)).isNotEmpty().allMatch(partition -> partition % shards == shard);
        });
        site.awaitSynced();
        assertThat(site.rows(blog)).isEqualTo(thumbs.get());
    }

    /** The played admin starts none of these jobs, just as one that is down. */
    @Test
    void theExecutorsTakeOverTheSyncErasuresAndTheExpiryOfClaims() {
        Client author = site.newUser();
        long blog = author.postBlog();
        Instant now = Instant.now();
        Map<String, Object> terms = Map.of(
                "title",
                "Stickers",
                "stock",
                1,
                "opensAt",
                now.minusSeconds(1),
                "closesAt",
                now.plusSeconds(3600),
                "holdSeconds",
                1);
        String drop = "/api/drops/"
                + author.post("/api/blogs/" + blog + "/drops", terms)
                        .expect(201)
                        .id("id");
        Client slow = site.newUser();
        Client erased = site.newUser();
        slow.thumb(blog).expect(200);
        erased.thumb(blog).expect(200);
        String ticket = slow.post(drop + "/ticket", null)
                .expect(200)
                .json()
                .get("ticket")
                .asString();
        slow.post(drop + "/claims", Map.of("ticket", ticket)).expect(201);
        await().until(() -> site.rows(blog) == 2);

        site.admin().delete("/api/admin/users/" + erased.id()).expect(202);

        await().until(() -> slow.state(blog).get("count").asLong() == 1);
        await().until(() -> site.sql()
                .sql("SELECT status FROM drop_claim WHERE user_id = ?")
                .param(slow.id())
                .query(String.class)
                .list()
                .contains("EXPIRED"));
        assertThat(site.metric("job-executor", "thumbs_job_takeovers_total", "chores"))
                .isPositive();
    }

    @Test
    void aKilledRunFailsAndLeavesTheJobFree() {
        Map<String, Object> slice = admin.trigger("bucketSync", "", 0, 1);
        Map<String, Object> job = Map.of("jobId", slice.get("jobId"));
        start(first, slice);
        assertThat(admin.call(first, "idleBeat", job).get("code").asInt()).isEqualTo(500);

        admin.call(first, "kill", job);

        assertThat(admin.awaitResult(slice).get("handleCode").asInt()).isEqualTo(500);
        assertThat(admin.log(first, slice)).contains("Killed");
        assertThat(admin.call(first, "idleBeat", job).get("code").asInt()).isEqualTo(200);
    }

    @Test
    void aFailedRunCarriesItsCauseEvenIfTheAdminWasAwayAtFirst() {
        Map<String, Object> run = admin.trigger("reconcile", "<b>fix</b>", 0, 1);
        admin.refusing = true;
        start(first, run);
        await().until(() -> admin.refusedResults.get() > 0);
        admin.refusing = false;

        JsonNode result = admin.awaitResult(run);
        assertThat(result.get("handleCode").asInt()).isEqualTo(500);
        assertThat(result.get("handleMsg").asString()).contains("reconcile takes nothing");
        assertThat(admin.log(first, run)).contains("fix").doesNotContain("<b>");
    }

    @Test
    void scriptsAndUnknownHandlersAreRefused(@TempDir Path folder) {
        Path trace = folder.resolve("ran");
        for (String type : List.of("GLUE_SHELL", "GLUE_GROOVY", "GLUE_PYTHON")) {
            Map<String, Object> glue = admin.trigger("warmUp", "", 0, 1);
            glue.putAll(Map.of("glueType", type, "glueSource", "touch " + trace));
            assertRefused(admin.call(first, "run", glue), "never GLUE");
        }
        assertRefused(admin.call(first, "run", admin.trigger("demoJobHandler", "", 0, 1)), "no such job");
        assertRefused(admin.call(first, "run", admin.trigger("bucketSync", "", 2, 2)), "no shard 2 of 2");
        assertThat(trace).doesNotExist();
    }

    @Test
    void everyOperationNeedsTheToken() {
        Client nobody = Client.of(first);
        for (Client caller : List.of(nobody, nobody.withHeader(PlayedAdmin.TOKEN_HEADER, "default_token"))) {
            for (String operation : List.of("beat", "idleBeat", "run", "kill", "log")) {
                assertRefused(
                        caller.post(operation, admin.trigger("warmUp", "", 0, 1))
                                .json(),
                        "token is wrong");
            }
        }
    }

    @Test
    void onlyTheGivenAddressIsBound() throws IOException {
        assumeTrue(System.getProperty("os.name").equals("Linux"), "only Linux has all of 127/8");
        Member executor = site.platform().members("job-executor").get(0);
        connect("127.0.0.1", executor);
        assertThatThrownBy(() -> connect("127.0.0.2", executor)).isInstanceOf(ConnectException.class);
    }

    private static void connect(String host, Member executor) throws IOException {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(host, executor.xxlPort()), 10_000);
        }
    }

    private void start(String executor, Map<String, Object> trigger) {
        JsonNode answer = admin.call(executor, "run", trigger);
        assertThat(answer.get("code").asInt()).as("%s", answer).isEqualTo(200);
    }

    private static void assertRefused(JsonNode answer, String reason) {
        assertThat(answer.get("code").asInt()).isEqualTo(500);
        assertThat(answer.get("msg").asString()).contains(reason);
    }
}
