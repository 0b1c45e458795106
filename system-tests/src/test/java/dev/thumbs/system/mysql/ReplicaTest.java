package dev.thumbs.system.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.common.api.Internal;
import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.blogs.Seeds;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * MySQL fails over to a real replica that lacks the last transactions, and the new primary then gets further than the
 * old one had. Nothing is restarted and no job is run.
 */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReplicaTest {
    private static final int LOST = 3;

    private ScratchServer primary;
    private ScratchServer replica;
    private Site site;
    private Seeds seeds;
    private PlayedExecutor executor;
    private long blog;
    private String drop;
    private Client early;
    private Client undone;
    private Client unsynced;
    private Client holder;
    private Client lostBlock;
    private final List<Client> lost = new ArrayList<>();
    private final List<Client> later = new ArrayList<>();
    private String keptCursor;
    private String lostCursor;
    private long lostFence;
    private final List<Long> laterFences = new ArrayList<>();
    private Reply whileReadOnly;
    private Client laterBlocked;
    private Client laterErased;

    @BeforeAll
    void failOver(@TempDir Path folder) throws IOException {
        primary = new ScratchServer(folder.resolve("primary"));
        replica = new ScratchServer(folder.resolve("replica"));
        replica.follow(primary);
        primary.run("CREATE DATABASE thumbs");
        String url = "jdbc:mariadb:sequential://" + primary.address() + "," + replica.address() + "/thumbs";
        site = Site.start(options -> options.executors(1)
                .thumbServices(1)
                .withoutXxlAdmin()
                .property("blog-service", "spring.datasource.url", url)
                .property("blog-service", "spring.datasource.password", ScratchServer.PASSWORD));
        seeds = new Seeds(site);
        executor = new PlayedExecutor(site);

        whatBothServersHave();
        replica.catchUpAndFallBehind(primary);
        whatOnlyThePrimaryHas();

        primary.run("SET GLOBAL read_only = ON");
        Site.await().untilAsserted(() -> assertThat(health().expect(503).body()).contains("MySQL is read-only"));
        whileReadOnly = site.newUser().post("/api/blogs", Map.of("title", "Refused", "content", "Text"));
        unsynced = userOfPartitionZero();
        assertThat(unsynced.thumb(blog).status()).isIn(200, 202);

        // The gateway sleeps until the new primary has had more blocks than the old one.
        Member gateway = site.platform().member("gateway");
        gateway.freeze();
        // As after a loss shorter than one beat of the pulse, which only the fences show.
        replica.run("UPDATE thumbs.counter SET number = number + 1000000 WHERE name = 'PULSE'");
        replica.run("SET GLOBAL read_only = OFF");
        Site.await().untilAsserted(() -> health().expect(200));
        restrictPastTheGateway();
        gateway.resume();
        for (int i = 0; i < 2 * LOST; i++) {
            site.awaitSynced();
            laterFences.add(executor.fence(0));
            later.add(thumbed());
        }
        site.awaitSynced();
    }

    private void whatBothServersHave() {
        Client author = site.newUser();
        blog = author.postBlog();
        Instant now = Instant.now();
        Map<String, Object> terms = Map.of(
                "title", "One", "stock", 1, "opensAt", now, "closesAt", now.plusSeconds(3600), "holdSeconds", 3600);
        drop = "/api/drops/"
                + author.post("/api/blogs/" + blog + "/drops", terms)
                        .expect(201)
                        .id("id");
        early = thumbed();
        undone = thumbed();
        holder = thumbed();
        Site.await().untilAsserted(() -> {
            String ticket = holder.post(drop + "/ticket", null)
                    .expect(200)
                    .json()
                    .get("ticket")
                    .stringValue();
            holder.post(drop + "/claims", Map.of("ticket", ticket)).expect(201);
        });
        site.awaitSynced();
        keptCursor = seeds.endOfFeed();
    }

    private void whatOnlyThePrimaryHas() {
        undone.unthumb(blog).expect(200);
        for (int i = 0; i < LOST; i++) {
            site.awaitSynced();
            lost.add(thumbed());
            lostBlock = site.newUser();
            site.admin().put("/api/admin/users/" + lostBlock.id() + "/block").expect(204);
        }
        holder.delete(drop + "/claims/me").expect(204);
        site.awaitSynced();
        Site.await().untilAsserted(() -> {
            lostBlock.thumb(Site.freshId()).expectProblem(403, "blocked");
            assertThat(remaining()).isOne();
        });
        lostCursor = seeds.endOfFeed();
        lostFence = executor.fence(0);
    }

    private void restrictPastTheGateway() {
        Client admin =
                executor.blogService().withHeader(Internal.USER_HEADER, "1").withHeader(Internal.ADMIN_HEADER, "true");
        laterBlocked = site.newUser();
        laterErased = site.newUser();
        admin.put("/api/admin/users/" + laterBlocked.id() + "/block").expect(204);
        admin.delete("/api/admin/users/" + laterErased.id()).expect(202);
        for (int i = 0; i < LOST; i++) {
            admin.put("/api/admin/users/" + Site.freshId() + "/block").expect(204);
        }
    }

    @AfterAll
    void stop() throws Exception {
        for (AutoCloseable each : new AutoCloseable[] {site, primary, replica}) {
            if (each != null) {
                each.close();
            }
        }
    }

    @Test
    void aReadOnlyPrimaryIsRefusedInWordsForUsers() {
        whileReadOnly.expectProblem(503);
        assertThat(whileReadOnly.json().get("detail").asString()).doesNotContain("127.0.0.1", "MySQL", "database");
    }

    @Test
    void theGatewayEnforcesWhatTheNewPrimaryHas() {
        Site.await().untilAsserted(() -> {
            laterBlocked.thumb(Site.freshId()).expectProblem(403, "blocked");
            laterErased.thumb(Site.freshId()).expectProblem(401);
            lostBlock.thumb(Site.freshId()).expectProblem(404);
        });
    }

    @Test
    void everyoneSeesWhatTheNewPrimaryHas() {
        List<Client> thumbers = Stream.concat(Stream.of(early, undone, holder, unsynced), later.stream())
                .toList();
        assertThat(replica.sql("thumbs")
                        .sql("SELECT user_id FROM thumb")
                        .query(Long.class)
                        .list())
                .containsExactlyInAnyOrderElementsOf(
                        thumbers.stream().map(Client::id).toList());
        Site.await().untilAsserted(() -> {
            thumbers.forEach(user -> assertSees(user, true, thumbers.size()));
            lost.forEach(user -> assertSees(user, false, thumbers.size()));
        });
        assertThat(site.admin()
                        .post("/api/admin/jobs/reconcile", null)
                        .expect(200)
                        .body())
                .contains("no drift");
        assertThat(site.metric("job-executor", "thumbs_mysql_rewinds_total", ""))
                .isPositive();
    }

    @Test
    void aUnitThatCameBackOnlyOnTheOldPrimaryIsNotOnOffer() {
        Site.await().untilAsserted(() -> assertThat(remaining()).isZero());
    }

    @Test
    void aFenceOfTheLostTimeIsNeverRepeated() {
        assertThat(laterFences).doesNotContain(lostFence);
        assertThat(executor.sendThumb(lostFence, lost.get(0).id(), blog, Instant.now()))
                .isFalse();
    }

    @Test
    void onlyAReaderWhoSawLostChangesIsToldToStartAgain() {
        site.admin().get("/api/admin/changes?cursor=" + lostCursor).expectProblem(410, "cursor_rewound");

        List<Long> read = new ArrayList<>();
        seeds.readFeed(
                keptCursor,
                2,
                change -> read.add(Long.valueOf(change.get("userId").stringValue())));
        assertThat(read)
                .isEqualTo(Stream.concat(Stream.of(unsynced), later.stream())
                        .map(Client::id)
                        .toList());
    }

    /** It goes last, as its recovery would hide a failure of the first. */
    @Test
    @Order(Integer.MAX_VALUE)
    void aLossWithNoThumbInItIsNoticedToo() {
        double before = site.metric("job-executor", "thumbs_mysql_rewinds_total", "");
        replica.run("UPDATE thumbs.counter SET number = number - 10 WHERE name = 'PULSE'");
        Site.await().until(() -> site.metric("job-executor", "thumbs_mysql_rewinds_total", "") > before);
    }

    /** All of one partition, so that its counters catch up. */
    private Client userOfPartitionZero() {
        return Stream.generate(site::newUser)
                .filter(user -> PlayedExecutor.PARTITIONS.of(user.id()) == 0)
                .findFirst()
                .orElseThrow();
    }

    private Client thumbed() {
        Client user = userOfPartitionZero();
        Site.await().untilAsserted(() -> user.thumb(blog).expect(200));
        return user;
    }

    private void assertSees(Client user, boolean thumbed, long count) {
        assertThat(user.state(blog).toString()).contains("\"thumbed\":" + thumbed, "\"count\":" + count + "}");
    }

    private long remaining() {
        return site.admin().get(drop).expect(200).json().get("remaining").longValue();
    }

    private Reply health() {
        return site.actuator(site.platform().member("blog-service")).get("/health");
    }
}
