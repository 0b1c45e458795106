package dev.thumbs.system.blogs;

import static dev.thumbs.system.blogs.Seeds.ids;
import static dev.thumbs.system.blogs.Seeds.thumb;
import static dev.thumbs.system.blogs.Seeds.unthumb;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What is made of the thumb rows: lists, totals, trending, the change feed and the export. */
class ListsTest extends SystemTest {

    private final Seeds seeds = new Seeds(site);
    private final Client admin = site.admin();
    private final long author = Site.freshId();
    private final long user = Site.freshId();
    private final Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);

    @Test
    void likersPageThroughEqualTimesWhileOthersThumb() {
        long blog = seeds.blogs(author, 1).get(0);
        seeds.set(IntStream.range(0, 25)
                .mapToObj(i -> thumb(user + i, blog, now.minusSeconds(100 - i / 10)))
                .toList());

        List<Long> seen = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            Reply page = admin.get("/api/blogs/" + blog + "/thumbs?limit=7&cursor=" + cursor);
            seen.addAll(ids(page.items(), "userId"));
            cursor = page.json().get("nextCursor").stringValue(null);
            seeds.set(List.of(thumb(Site.freshId(), blog, null)));
        }
        assertThat(seen)
                .isEqualTo(LongStream.range(0, 25).mapToObj(i -> user + 24 - i).toList());
        seeds.awaitCount(blog, 29);
    }

    @Test
    void myThumbsAndTheAuthorsTotalFollowUnthumbsAndDeletions() {
        List<Long> blogs = seeds.blogs(author, 120);
        seeds.set(IntStream.range(0, 120)
                .mapToObj(i -> thumb(user, blogs.get(i), now.minusSeconds(i)))
                .toList());
        Client me = site.user(user);
        List<JsonNode> mine = me.all("/api/users/me/thumbs");
        assertThat(ids(mine, "blogId")).isEqualTo(blogs);
        assertThat(Instant.parse(mine.get(1).get("thumbedAt").asString())).isEqualTo(now.minusSeconds(1));
        seeds.awaitReceived(author, 120);
        site.anonymous().get("/api/users/me/thumbs").expectProblem(401);

        me.unthumb(blogs.get(0)).expect(200);
        site.awaitSynced();
        admin.delete("/api/blogs/" + blogs.get(1)).expect(204);
        assertThat(ids(me.all("/api/users/me/thumbs"), "blogId")).isEqualTo(blogs.subList(2, 120));
        seeds.awaitReceived(author, 118);
    }

    @Test
    void trendingWeighsRecentThumbsMoreAndTakesUnthumbsBack() {
        List<Long> blogs = seeds.blogs(author, 4);
        long old = blogs.get(0);
        long fresh = blogs.get(1);
        long middling = blogs.get(2);
        List<Seeds.State> states = new ArrayList<>();
        for (int i = 0; i < 1200; i++) {
            states.add(thumb(user + i, old, now.minus(Duration.ofDays(1))));
            states.add(thumb(user + i, blogs.get(3), now.minus(Duration.ofDays(30))));
            if (i < 600) {
                states.add(thumb(user + i, fresh, now));
            }
            if (i < 400) {
                states.add(thumb(user + i, middling, now));
            }
        }
        seeds.set(states);
        Site.await().untilAsserted(() -> assertThat(seeds.trendingAmong(blogs)).containsExactly(fresh, middling, old));
        Reply first = admin.get("/api/blogs/trending?limit=1");

        seeds.set(IntStream.range(0, 600)
                .mapToObj(i -> List.of(unthumb(user + i, fresh), unthumb(user + i % 200, middling)))
                .flatMap(List::stream)
                .toList());
        Site.await().untilAsserted(() -> assertThat(seeds.trendingAmong(blogs)).containsExactly(old, middling));

        // A reader who began before goes on in the order of then.
        List<Long> seen = new ArrayList<>(ids(first.items(), "id"));
        seen.addAll(ids(
                admin.get("/api/blogs/trending?limit=100&cursor="
                                + first.json().get("nextCursor").stringValue())
                        .items(),
                "id"));
        assertThat(seen).doesNotHaveDuplicates();
        assertThat(seen.stream().filter(blogs::contains)).containsExactly(fresh, middling, old);
    }

    @Test
    void theFeedHasEachRealChangeOnceInEachUsersOrder() {
        List<Long> blogs = seeds.blogs(author, 5);
        String start = seeds.endOfFeed();
        List<Seeds.State> states = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            for (int b : new int[] {3, 0, 4, 1}) {
                states.add(thumb(user + i, blogs.get(b), now.minusSeconds(100 - states.size())));
                expected.add("+" + (user + i) + ":" + blogs.get(b));
            }
        }
        seeds.set(states);
        seeds.set(states);
        seeds.set(List.of(unthumb(user, blogs.get(0)), unthumb(user, blogs.get(2))));
        expected.add("-" + user + ":" + blogs.get(0));

        Function<String, String> userOf = change -> change.substring(1, change.indexOf(':'));
        for (int limit : new int[] {3, 10_000}) {
            assertThat(seeds.changesTo(author, start, limit).stream().collect(Collectors.groupingBy(userOf)))
                    .isEqualTo(expected.stream().collect(Collectors.groupingBy(userOf)));
        }
        site.newUser().get("/api/admin/changes").expectProblem(403);
    }

    @Test
    void aCursorPastTheRetentionIsRefused() {
        long blog = seeds.blogs(author, 1).get(0);
        String start = seeds.endOfFeed();
        seeds.set(List.of(thumb(user, blog, now)));
        site.sql()
                .sql("UPDATE outbox SET written_at = written_at - ?")
                .param(Duration.ofDays(8).toMillis())
                .update();
        String later = seeds.endOfFeed();
        seeds.set(List.of(unthumb(user, blog)));

        Site.await()
                .untilAsserted(
                        () -> admin.get("/api/admin/changes?cursor=" + start).expectProblem(410, "cursor_expired"));
        assertThat(seeds.changesTo(author, later, 100)).containsExactly("-" + user + ":" + blog);
        Site.await()
                .ignoreExceptions()
                .untilAsserted(
                        () -> assertThat(seeds.changesTo(author, "", 10_000)).containsExactly("-" + user + ":" + blog));
    }

    @Test
    void theExportOfLongBlogsComesInShortPagesAndLosesNone() {
        long first = Site.freshId();
        String content = "😀".repeat(50_000);
        for (long id = first; id < first + 25; id++) {
            admin.put("/api/admin/blogs/" + id, Map.of("authorId", "" + author, "content", content))
                    .expect(201);
        }
        Reply page = admin.get("/api/admin/export/blogs?limit=1000&cursor=allblogs_" + Long.toString(first - 1, 36));
        assertThat(page.items()).hasSizeBetween(1, 24);
        List<Long> seen = new ArrayList<>(ids(page.items(), "id"));
        seen.addAll(ids(
                admin.get("/api/admin/export/blogs?cursor="
                                + page.json().get("nextCursor").stringValue())
                        .items(),
                "id"));
        assertThat(seen).startsWith(LongStream.range(first, first + 25).boxed().toArray(Long[]::new));
    }
}
