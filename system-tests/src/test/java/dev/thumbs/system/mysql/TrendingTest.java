package dev.thumbs.system.mysql;

import static dev.thumbs.system.blogs.Seeds.ids;
import static dev.thumbs.system.blogs.Seeds.thumb;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.blogs.Seeds;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Whose thumbs and posts count for trending. Each blog gets enough thumbs to rank among other tests' blogs. */
class TrendingTest extends SystemTest {
    private static final int CROWD = 300;

    private final Seeds seeds = new Seeds(site);
    private final long author = Site.freshId();
    private final long reader = Site.freshId();
    private final Instant at = Instant.now().minusSeconds(5);

    @Test
    void anAuthorsOwnThumbHasNoWeightWhoeverTheAuthorBecomes() {
        List<Long> blogs = seeds.blogs(author, 3);
        long own = blogs.get(0);
        long other = blogs.get(1);
        crowd(own, at);
        crowd(other, at.plusSeconds(1));
        seeds.set(List.of(thumb(author, own, at), thumb(author, blogs.get(2), at)));
        seeds.awaitCount(own, CROWD + 1);
        await().untilAsserted(() -> assertThat(seeds.trendingAmong(blogs)).containsExactly(other, own));

        site.admin()
                .post("/api/admin/blogs", List.of(Map.of("id", "" + own, "authorId", "" + Site.freshId())))
                .expect(200);
        await().untilAsserted(() -> assertThat(seeds.trendingAmong(blogs)).containsExactly(own, other));
    }

    @Test
    void aBlockedAuthorsPostsLeaveUntilTheBlockIsLifted() {
        List<Long> blogs = seeds.blogs(author, 2);
        blogs.forEach(blog -> crowd(blog, at));
        await().untilAsserted(() -> assertThat(seeds.trendingAmong(blogs)).hasSize(2));
        String cursor = await().until(
                        () -> site.admin()
                                .get("/api/blogs/trending?limit=1")
                                .json()
                                .get("nextCursor"),
                        next -> !next.isNull())
                .stringValue();

        String block = "/api/admin/users/" + author + "/block";
        site.admin().put(block).expect(204);
        await().untilAsserted(() -> assertThat(seeds.trendingAmong(blogs)).isEmpty());
        assertThat(ids(
                        site.admin()
                                .get("/api/blogs/trending?limit=100&cursor=" + cursor)
                                .items(),
                        "id"))
                .doesNotContainAnyElementsOf(blogs);

        site.admin().delete(block).expect(204);
        await().untilAsserted(() -> assertThat(seeds.trendingAmong(blogs)).hasSize(2));
    }

    private void crowd(long blog, Instant time) {
        seeds.set(IntStream.range(0, CROWD)
                .mapToObj(i -> thumb(reader + i, blog, time))
                .toList());
    }
}
