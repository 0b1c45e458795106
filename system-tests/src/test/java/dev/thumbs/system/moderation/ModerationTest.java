package dev.thumbs.system.moderation;

import static dev.thumbs.system.blogs.Seeds.ids;
import static dev.thumbs.system.blogs.Seeds.thumb;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.blogs.Seeds;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ModerationTest extends SystemTest {

    private final Seeds seeds = new Seeds(site);
    private final Client admin = site.admin();
    private final Client user = site.newUser();
    private final String userPath = "/api/admin/users/" + user.id();
    private final long author = Site.freshId();
    private final Instant now = Instant.now();

    @Test
    void aBlockedUserReadsButDoesNotWrite() {
        long blog = site.newBlog();
        user.put(userPath + "/block").expectProblem(403);
        admin.put(userPath + "/block").expect(204);
        admin.put(userPath + "/block").expect(204);
        user.post("/api/blogs", Map.of("title", "t", "content", "c")).expectProblem(403);
        Site.await().untilAsserted(() -> user.thumb(blog).expectProblem(403));
        user.get("/api/blogs/" + blog).expect(200);

        admin.delete(userPath + "/block").expect(204);
        Site.await().untilAsserted(() -> user.thumb(blog).expect(200));
        assertThat(actionsOn(user.id())).containsExactly("UNBLOCK_USER", "BLOCK_USER", "BLOCK_USER");
    }

    @Test
    void aPurgeSinceATimeSparesOlderThumbsAndOtherUsers() {
        List<Long> blogs = seeds.blogs(author, 2);
        Instant since = now.minusSeconds(60);
        seeds.set(List.of(
                thumb(user.id(), blogs.get(0), since.minusMillis(1)),
                thumb(user.id(), blogs.get(1), since),
                thumb(user.id() + 1, blogs.get(1), since)));
        String start = seeds.endOfFeed();
        admin.delete(userPath + "/thumbs?since=").expectProblem(400, "invalid_time");
        admin.delete(userPath + "/thumbs?since=monday").expectProblem(400, "invalid_time");

        admin.delete(userPath + "/thumbs?since=" + since).expect(202);
        admin.delete(userPath + "/thumbs?since=" + since).expect(202);
        seeds.awaitChores();

        assertThat(ids(user.all("/api/users/me/thumbs"), "blogId")).containsExactly(blogs.get(0));
        assertThat(user.state(blogs.get(1)).get("thumbed").asBoolean()).isFalse();
        seeds.awaitCount(blogs.get(1), 1);
        seeds.awaitReceived(author, 2);
        assertThat(seeds.changesTo(author, start, 100)).containsExactly("-" + user.id() + ":" + blogs.get(1));
        assertThat(actionsOn(user.id())).containsExactly("PURGE_THUMBS", "PURGE_THUMBS", "SET_THUMBS");
    }

    @Test
    void erasureRemovesTheAccountItsBlogsAndItsThumbsForGood() {
        Map<String, String> credentials = Map.of("username", "u" + Site.freshId(), "password", "long enough");
        long id = Site.await()
                .until(() -> admin.post("/api/users", credentials), reply -> reply.status() != 429)
                .expect(201)
                .id("userId");
        Client leaver = site.user(id);
        List<Long> own = seeds.blogs(id, 120);
        long liked = seeds.blogs(author, 1).get(0);
        seeds.set(List.of(thumb(user.id(), own.get(119), now), thumb(id, own.get(0), now)));
        leaver.thumb(liked).expect(200);

        leaver.delete("/api/users/me").expect(202);
        admin.get("/api/users/" + id).expectProblem(404, "user_not_found");
        Site.await()
                .untilAsserted(() -> admin.post("/api/sessions", credentials).expectProblem(401));
        admin.delete("/api/admin/users/" + id + "/block").expect(204);
        admin.put("/api/admin/blogs/" + Site.freshId(), Map.of("authorId", "" + id))
                .expectProblem(409, "author_erased");
        seeds.awaitChores();
        Site.await()
                .untilAsserted(() -> assertThat(leaver.unthumb(liked).status()).isIn(401, 403));

        for (String rows : List.of("account WHERE id", "blog WHERE author_id", "thumb WHERE user_id")) {
            assertThat(site.sql()
                            .sql("SELECT COUNT(*) FROM " + rows + " = ?")
                            .param(id)
                            .query(Long.class)
                            .single())
                    .as(rows)
                    .isZero();
        }
        assertThat(site.rows(own.get(119))).isZero();
        seeds.awaitCount(liked, 0);
        admin.delete("/api/admin/users/" + id).expect(202);
        assertThat(actionsOn(id)).containsExactly("ERASE_USER", "UNBLOCK_USER");
    }

    @Test
    void aDeletedBlogLeavesNoRowTotalOrRankAndTheFeedSaysSo() {
        List<Long> blogs = seeds.blogs(author, 2);
        long doomed = blogs.get(0);
        seeds.set(IntStream.range(0, 4100)
                .mapToObj(i -> thumb(user.id() + i, doomed, now))
                .toList());
        user.thumb(blogs.get(1)).expect(200);
        site.awaitSynced();
        Site.await().untilAsserted(() -> assertThat(seeds.trendingAmong(blogs)).contains(doomed));
        assertThat(user.state(doomed).get("count").asLong()).isEqualTo(4100);
        String start = seeds.endOfFeed();

        admin.delete("/api/blogs/" + doomed).expect(204);
        assertThat(seeds.trendingAmong(blogs)).doesNotContain(doomed);
        seeds.awaitReceived(author, 1);
        seeds.awaitChores();

        // Well within the 30 s that the count in Redis would have lived.
        Site.await()
                .atMost(Duration.ofSeconds(10))
                .untilAsserted(() -> user.thumb(doomed).expectProblem(404));
        assertThat(site.rows(doomed)).isZero();
        assertThat(seeds.changesTo(author, start, 1000))
                .hasSize(4100)
                .doesNotHaveDuplicates()
                .allMatch(change -> change.startsWith("-") && change.endsWith(":" + doomed));
        assertThat(actionsOn(doomed)).containsExactly("DELETE_BLOG", "REGISTER_BLOGS");
    }

    @Test
    void whatAdminsDoThroughOtherServicesIsRecordedToo() {
        long blog = site.newBlog();
        long userId = Site.freshId();

        admin.post("/api/admin/thumbs", List.of(Map.of("userId", "" + userId, "blogId", "" + blog, "thumbed", true)))
                .expect(200);
        admin.post("/api/admin/jobs/warmUp?param=" + (blog + ",").repeat(20) + blog, null)
                .expect(200);

        assertThat(actionsOn(userId)).containsExactly("SET_THUMBS");
        assertThat(admin.get("/api/admin/audit").items().get(0).toString()).contains("RUN_JOB", "warmUp " + blog);
    }

    private List<String> actionsOn(long subjectId) {
        return admin.get("/api/admin/audit?limit=100").items().stream()
                .filter(item -> item.get("subjectId").stringValue().equals("" + subjectId))
                .map(item -> item.get("action").asString())
                .toList();
    }
}
