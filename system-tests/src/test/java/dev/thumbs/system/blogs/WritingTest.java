package dev.thumbs.system.blogs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes that are repeated, that cross each other, or that a reader would find misleading. */
class WritingTest extends SystemTest {

    private static final String KEY = "Idempotency-Key";
    private static final Map<String, String> TEXT = Map.of("title", "Once", "content", "Only once.");

    private final Client author = site.newUser();

    @Test
    void aRepeatedPostGetsTheFirstAnswerAndCreatesNothing() {
        Client retrying = author.withHeader(KEY, "first");
        List<CompletableFuture<Reply>> atOnce = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> retrying.post("/api/blogs", TEXT).expect(201), task -> new Thread(task).start()))
                .limit(4)
                .toList();
        Reply first = atOnce.get(0).join();
        assertThat(atOnce).extracting(reply -> reply.join().body()).containsOnly(first.body());
        assertThat(author.get(first.header("Location")).json()).isEqualTo(first.json());

        author.put(first.header("Location"), Map.of("title", "Edited", "content", ""))
                .expect(200);
        assertThat(retrying.post("/api/blogs", TEXT).expect(201).body()).isEqualTo(first.body());
        retrying.post("/api/blogs", Map.of("title", "Another", "content", ""))
                .expectProblem(422, "idempotency_key_reused");
        assertThat(idsOf(author)).containsExactly(first.id("id"));
    }

    @Test
    void aKeyIsItsCallersOwnAndARefusalDoesNotUseItUp() {
        Client keyed = author.withHeader(KEY, "shared");
        keyed.post("/api/blogs", Map.of("title", "", "content", "")).expectProblem(400, "invalid_title");
        long mine = keyed.post("/api/blogs", TEXT).expect(201).id("id");

        assertThat(postWith(site.newUser(), "shared")).isNotEqualTo(mine);
        assertThat(postWith(author, "SHARED")).isNotEqualTo(mine);
        author.withHeader(KEY, "k".repeat(256)).post("/api/blogs", TEXT).expectProblem(400, "invalid_idempotency_key");
    }

    @Test
    void keysExpireAndEachCallerHasAShare() {
        long first = postWith(author, "old");
        site.sql()
                .sql("UPDATE idempotency_key SET created_at = created_at - 25 * 3600000 WHERE caller_id = ?")
                .param(author.id())
                .update();
        long second = postWith(author, "old");
        assertThat(second).isNotEqualTo(first);

        site.sql().sql("""
                        INSERT INTO idempotency_key
                        WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 99)
                        SELECT caller_id, CONCAT(a.i, '-', b.i), '', '', created_at + 1
                        FROM idempotency_key, n a, n b WHERE caller_id = ?""").param(author.id()).update();
        assertThat(postWith(author, "old")).isNotEqualTo(second);
    }

    @Test
    void anEditOfAnOlderVersionIsRefusedAndOnlyEditsRaiseTheRevision() {
        long blog = author.postBlog("title", "First");
        String path = "/api/blogs/" + blog;
        site.newUser().thumb(blog).expect(200);
        await().until(() -> author.get(path).json().get("thumbCount").asInt() == 1);
        ObjectNode opened = (ObjectNode) author.get(path).json();
        assertThat(opened.required("revision").asInt()).isEqualTo(1);

        JsonNode saved = author.put(path, opened.put("title", "TITLE").put("thumbCount", 99))
                .expect(200)
                .json();
        assertThat(saved.get("revision").asInt()).isEqualTo(2);
        assertThat(saved.get("thumbCount").asInt()).isEqualTo(1);
        author.put(path, opened.put("content", "Stale")).expectProblem(409, "edit_conflict");

        String registered = "/api/admin/blogs/" + blog;
        assertThat(site.admin().put(registered, saved).expect(200).json()).isEqualTo(saved);
        site.admin()
                .put(registered, Map.of("authorId", "" + author.id(), "content", "The site's"))
                .expect(200);
        author.put(path, saved).expectProblem(409, "edit_conflict");
        assertThat(author.put(path, TEXT).expect(200).json().get("revision").asInt())
                .isEqualTo(4);
    }

    @Test
    void aTitleNeedsSomethingVisible() {
        long blog = author.postBlog("👍🏽\u200d", "");
        for (String title : List.of("\u200b", "\u00a0\u3000", "\u3164", "\u2800", "\u034f\ufe0f", "\udb40\udc20")) {
            Map<String, String> text = Map.of("title", title, "content", "");
            site.newUser().post("/api/blogs", text).expectProblem(400, "invalid_title");
            site.admin().put("/api/blogs/" + blog, text).expectProblem(400, "invalid_title");
            site.admin()
                    .put("/api/admin/blogs/" + blog, Map.of("authorId", "" + author.id(), "title", title))
                    .expectProblem(400, "invalid_title");
        }
    }

    @Test
    void aPostDatedInTheFutureStaysOutOfTheFeedAndKeepsItsDate() {
        long present = author.postBlog();
        long future = Site.freshId();
        Reply registered = site.admin()
                .put(
                        "/api/admin/blogs/" + future,
                        Map.of("authorId", "" + author.id(), "createdAt", "2999-01-01T00:00:00Z"))
                .expect(201);

        assertThat(registered.json().get("createdAt").asString()).isEqualTo("2999-01-01T00:00:00Z");
        assertThat(author.get("/api/blogs").items())
                .extracting(blog -> blog.get("id").asLong())
                .contains(present)
                .doesNotContain(future);
        assertThat(idsOf(author)).containsExactly(future, present);
    }

    @Test
    void anAuthorsPostsAreListedNewestFirstInPages() {
        long first = author.postBlog();
        site.newBlog();
        long second = author.postBlog();
        String path = "/api/blogs?limit=1&authorId=" + author.id();

        Reply page = site.anonymous().get(path);
        Reply last = site.anonymous()
                .get(path + "&cursor=" + page.json().get("nextCursor").asString());

        assertThat(page.json().at("/items/0/id").asLong()).isEqualTo(second);
        assertThat(last.json().at("/items/0/id").asLong()).isEqualTo(first);
        assertThat(last.json().get("nextCursor").isNull()).isTrue();
        assertThat(idsOf(site.newUser())).isEmpty();
        site.anonymous().get("/api/blogs?authorId=ada").expectProblem(400, "invalid_id");
    }

    private static long postWith(Client user, String key) {
        return user.withHeader(KEY, key).post("/api/blogs", TEXT).expect(201).id("id");
    }

    private static List<Long> idsOf(Client user) {
        return user.all("/api/blogs?authorId=" + user.id()).stream()
                .map(blog -> blog.get("id").asLong())
                .toList();
    }
}
