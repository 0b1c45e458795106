package dev.thumbs.system.blogs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Accounts and blogs. */
class BlogsTest extends SystemTest {

    private static final Map<String, String> TEXT = Map.of("title", "A title", "content", "Words.");

    private final Client admin = site.admin();

    @Test
    void anAccountSignsUpSignsInAndWrites() {
        String name = "Zoë李" + Site.freshId();
        Reply signUp = account("/api/users", name, "correct horse").expect(201);
        long id = signUp.id("userId");

        account("/api/users", name.toUpperCase(Locale.ROOT), "another one").expectProblem(409, "username_taken");
        account("/api/sessions", name, "wrong horse").expectProblem(401, "wrong_credentials");
        account("/api/sessions", "nobody" + id, "correct horse").expectProblem(401, "wrong_credentials");
        Reply signIn = account("/api/sessions", name, "correct horse").expect(200);
        assertThat(signIn.id("userId")).isEqualTo(id);

        Client author = site.anonymous().as(id, signIn.json().get("token").asString());
        Reply blog = author.post("/api/blogs", TEXT).expect(201);
        assertThat(blog.id("authorId")).isEqualTo(id);
        assertThat(blog.json().get("authorName").asString()).isEqualTo(name);
        assertThat(author.get("/api/users/me").expect(200).id("id")).isEqualTo(id);
        author.get("/api/admin/audit").expectProblem(403);
        assertThat(site.sql()
                        .sql("SELECT password_hash FROM account WHERE id = ?")
                        .param(id)
                        .query(String.class)
                        .single())
                .startsWith("$2a$");
    }

    @Test
    void badCredentialsAreRefused() {
        account("/api/users", "a b", "long enough").expectProblem(400, "invalid_username");
        account("/api/users", "x".repeat(65), "long enough").expectProblem(400, "invalid_username");
        account("/api/users", "u" + Site.freshId(), "short").expectProblem(400, "invalid_password");
        account("/api/users", "u" + Site.freshId(), "密".repeat(25)).expectProblem(400, "invalid_password");
        account("/api/sessions", "u" + Site.freshId(), "x".repeat(73)).expectProblem(401, "wrong_credentials");
    }

    @Test
    void aBlogIsReadEditedAndDeletedByItsAuthorAlone() {
        Client author = site.newUser();
        Client other = site.newUser();
        String title = "点赞 👍'\"\\ ${x} #{y} <b>";
        String content = "😀".repeat(50_000);
        long id = author.postBlog(title, content);
        String path = "/api/blogs/" + id;

        Reply read = other.get(path).expect(200);
        assertThat(read.json().get("title").asString()).isEqualTo(title);
        assertThat(read.json().get("content").asString()).isEqualTo(content);
        assertThat(other.get("/api/blogs").items())
                .filteredOn(item -> item.get("id").stringValue().equals("" + id))
                .extracting(item -> item.get("excerpt").asString())
                .containsExactly("😀".repeat(200) + "…");
        Client cached = other.withHeader("If-None-Match", read.header("ETag"));
        cached.get(path).expect(304);

        other.put(path, TEXT).expectProblem(403, "not_author");
        other.delete(path).expectProblem(403, "not_author");
        site.anonymous().delete(path).expectProblem(401);
        author.put(path, TEXT).expect(200);
        JsonNode edited = cached.get(path).expect(200).json();
        assertThat(edited.get("title").asString()).isEqualTo("A title");
        assertThat(edited.get("createdAt")).isEqualTo(read.json().get("createdAt"));

        author.delete(path).expect(204);
        other.get(path).expectProblem(404, "blog_not_found");
        author.put(path, TEXT).expectProblem(404, "blog_not_found");
        author.delete(path).expectProblem(404, "blog_not_found");
        assertThat(Seeds.ids(other.get("/api/blogs").items(), "id")).doesNotContain(id);
    }

    @Test
    void badInputIsRefusedAndStoresNothing() {
        long before = blogRows();
        for (String id : List.of("0", "-5", "7.9", "abc", "007", "9223372036854775808")) {
            admin.get("/api/blogs/" + id).expectProblem(400, "invalid_id");
            admin.get("/api/users/" + id).expectProblem(400, "invalid_id");
            admin.put("/api/admin/blogs/" + Site.freshId(), Map.of("authorId", id))
                    .expectProblem(400, "invalid_id");
        }
        for (String body : List.of(
                "", "{", "[]", "null", "{\"title\":{},\"content\":\"\"}", "{\"title\":\"a\",\"content\":\"\"}x")) {
            admin.post("/api/blogs", body).expectProblem(400, "malformed_json");
        }
        for (String title : List.of(" ", "x".repeat(201), "\\u0000", "\\ud83d")) {
            admin.post("/api/blogs", "{\"title\":\"" + title + "\",\"content\":\"\"}")
                    .expectProblem(400, "invalid_title");
        }
        admin.post("/api/blogs", Map.of("title", "t")).expectProblem(400, "invalid_content");
        admin.post("/api/blogs", Map.of("title", "t", "content", "x".repeat(50_001)))
                .expectProblem(400, "invalid_content");
        admin.withHeader("Content-Type", "text/plain")
                .post("/api/blogs", "words")
                .expectProblem(415);
        site.internal(site.platform().member("blog-service"))
                .post("/api/blogs", " ".repeat((8 << 20) + 1))
                .expectProblem(413, "body_too_large");
        for (String limit : List.of("0", "101", "-1", "x")) {
            admin.get("/api/blogs?limit=" + limit).expectProblem(400, "invalid_limit");
        }
        for (String list : List.of("blogs", "blogs/trending", "users/me/thumbs", "admin/changes", "admin/audit")) {
            for (String cursor :
                    List.of("x", "likers_1_1", "blogs_1", "blogs_1_-1", "trending_zzzzzzzzzzzzzz", "changes_0_0")) {
                admin.get("/api/" + list + "?cursor=" + cursor).expectProblem(400, "invalid_cursor");
            }
        }
        admin.get("/api/users/" + Site.freshId()).expectProblem(404, "user_not_found");
        admin.get("/api/blogs/" + Site.freshId() + "/thumbs").expectProblem(404, "blog_not_found");
        assertThat(blogRows()).isEqualTo(before);
    }

    @Test
    void pagesNeitherRepeatNorSkipWhileBlogsAreAdded() {
        List<Long> newestFirst = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            newestFirst.add(0, site.newBlog());
        }
        List<Long> seen = new ArrayList<>();
        for (String cursor = ""; seen.size() < 6; site.newBlog()) {
            Reply page = admin.get("/api/blogs?limit=2&cursor=" + cursor);
            seen.addAll(Seeds.ids(page.items(), "id"));
            cursor = page.json().get("nextCursor").asString("");
        }
        assertThat(seen).isEqualTo(newestFirst);
    }

    @Test
    void idsStayUniqueAndRisingAfterAnInstanceWhoseClockWasAhead() {
        long ahead = site.newBlog() + (5000L << 20);
        site.sql()
                .sql("UPDATE counter SET number = ? WHERE name = 'LAST_ID'")
                .param(ahead)
                .update();
        List<Long> ids =
                IntStream.range(0, 12).parallel().mapToObj(i -> site.newBlog()).toList();
        assertThat(ids).doesNotHaveDuplicates().allMatch(id -> id > ahead);
    }

    @Test
    void aSiteRegistersItsOwnPost() {
        long id = Site.freshId();
        long first = Site.freshId();
        long second = Site.freshId();
        String path = "/api/admin/blogs/" + id;
        Client reader = site.newUser();
        reader.put(path, Map.of("authorId", "" + first)).expectProblem(403);
        admin.put(path, Map.of("authorId", "" + first, "createdAt", "yesterday"))
                .expectProblem(400, "invalid_time");
        reader.thumb(id).expectProblem(404);

        admin.put(path, Map.of("authorId", "" + first, "title", "Ours", "createdAt", "2019-05-01T10:00:00.123+08:00"))
                .expect(201);
        Site.await().untilAsserted(() -> reader.thumb(id).expect(200));
        Seeds seeds = new Seeds(site);
        seeds.awaitReceived(first, 1);

        JsonNode moved =
                admin.put(path, Map.of("authorId", "" + second)).expect(200).json();
        assertThat(moved.get("title").asString()).isEqualTo("Ours");
        assertThat(moved.get("createdAt").asString()).isEqualTo("2019-05-01T02:00:00.123Z");
        seeds.awaitReceived(second, 1);

        admin.delete("/api/blogs/" + id).expect(204);
        admin.put(path, Map.of("authorId", "" + first)).expectProblem(409, "blog_deleted");
    }

    @Test
    void aBulkRegistrationRejectsBadPostsAlone() {
        String id = "" + Site.freshId();
        List<Map<String, String>> posts = List.of(
                Map.of("id", "1.23E+18", "authorId", "5"),
                Map.of("id", id, "authorId", "5", "title", "First"),
                Map.of("id", "" + Site.freshId(), "authorId", "5", "title", "x".repeat(201)),
                Map.of("id", id, "authorId", "5", "content", "Later"));
        assertThat(admin.post("/api/admin/blogs", posts).items())
                .extracting(item ->
                        item.get("outcome").asString() + " " + item.get("code").asString(""))
                .containsExactly("rejected invalid_id", "created ", "rejected invalid_title", "updated ");
        assertThat(admin.get("/api/blogs/" + id).body()).contains("First", "Later");
        admin.post("/api/admin/blogs", Collections.nCopies(1001, posts.get(1))).expectProblem(400, "too_many_items");
        admin.post("/api/admin/blogs", "[null]").expectProblem(400, "malformed_json");
    }

    /** Waits out the tight limit on these routes, which all tests share. */
    private Reply account(String path, String username, String password) {
        return Site.await()
                .until(
                        () -> admin.post(path, Map.of("username", username, "password", password)),
                        reply -> reply.status() != 429);
    }

    private long blogRows() {
        return site.sql()
                .sql("SELECT COUNT(*) FROM blog_count")
                .query(Long.class)
                .single();
    }
}
