package dev.thumbs.system.blogs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Site;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import tools.jackson.databind.JsonNode;

/** Makes blogs and thumbs in bulk through the admin routes, and reads them back. */
public record Seeds(Site site) {

    /** A state for {@code POST /api/admin/thumbs}. */
    public record State(String userId, String blogId, boolean thumbed, Instant at) {}

    public static State thumb(long userId, long blogId, Instant at) {
        return new State("" + userId, "" + blogId, true, at);
    }

    public static State unthumb(long userId, long blogId) {
        return new State("" + userId, "" + blogId, false, null);
    }

    public static List<Long> ids(List<JsonNode> items, String member) {
        return items.stream()
                .map(item -> Long.valueOf(item.get(member).stringValue()))
                .toList();
    }

    /** Blogs with rising ids, dated long ago so that they stay off the first page. */
    public List<Long> blogs(long authorId, int count) {
        long first = Site.freshId();
        List<Long> ids = LongStream.range(first, first + count).boxed().toList();
        for (int from = 0; from < count; from += 1000) {
            List<Map<String, String>> posts = ids.subList(from, Math.min(count, from + 1000)).stream()
                    .map(id -> Map.of("id", "" + id, "authorId", "" + authorId, "createdAt", "2001-01-01T00:00:00Z"))
                    .toList();
            assertThat(site.admin().post("/api/admin/blogs", posts).items())
                    .allMatch(item -> item.get("outcome").asString().equals("created"));
        }
        return ids;
    }

    /** Sets the states and waits until they are in MySQL. */
    public void set(List<State> states) {
        assertThat(site.admin().post("/api/admin/thumbs", states).items())
                .allMatch(item -> item.get("outcome").asString().equals("accepted"));
        site.awaitSynced();
    }

    public void awaitCount(long blogId, long count) {
        awaitNumber("/api/blogs/" + blogId, "thumbCount", count);
    }

    public void awaitReceived(long userId, long count) {
        awaitNumber("/api/users/" + userId, "thumbsReceived", count);
    }

    private void awaitNumber(String path, String member, long expected) {
        Site.await()
                .untilAsserted(() -> assertThat(site.admin()
                                .get(path)
                                .expect(200)
                                .json()
                                .get(member)
                                .asLong())
                        .as("%s of %s", member, path)
                        .isEqualTo(expected));
    }

    public void awaitChores() {
        Site.await()
                .atMost(Duration.ofMinutes(10))
                .untilAsserted(
                        () -> assertThat(site.admin().get("/api/admin/chores").items())
                                .isEmpty());
    }

    public List<Long> trendingAmong(Collection<Long> blogIds) {
        return ids(site.admin().all("/api/blogs/trending"), "id").stream()
                .filter(blogIds::contains)
                .toList();
    }

    public String endOfFeed() {
        return site.admin()
                .get("/api/admin/changes?cursor=latest")
                .expect(200)
                .json()
                .get("nextCursor")
                .stringValue();
    }

    /** Hands over every change after the cursor. */
    public void readFeed(String cursor, int limit, Consumer<JsonNode> reader) {
        List<JsonNode> items;
        do {
            JsonNode page = site.admin()
                    .get("/api/admin/changes?limit=" + limit + "&cursor=" + cursor)
                    .expect(200)
                    .json();
            items = page.get("items").valueStream().toList();
            assertThat(items.size()).isLessThanOrEqualTo(limit);
            items.forEach(reader);
            cursor = page.get("nextCursor").stringValue();
        } while (!items.isEmpty());
    }

    /** An author's changes after the cursor, each as {@code +user:blog} or {@code -user:blog}. */
    public List<String> changesTo(long authorId, String cursor, int limit) {
        List<String> changes = new ArrayList<>();
        readFeed(cursor, limit, item -> {
            if (item.get("authorId").stringValue().equals("" + authorId)) {
                changes.add((item.get("thumbed").asBoolean() ? "+" : "-")
                        + item.get("userId").stringValue() + ":"
                        + item.get("blogId").stringValue());
            }
        });
        return changes;
    }
}
