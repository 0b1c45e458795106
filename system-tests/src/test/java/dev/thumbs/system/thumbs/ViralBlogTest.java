package dev.thumbs.system.thumbs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** No one Redis key takes a viral blog's traffic. */
class ViralBlogTest extends SystemTest {

    private static final int FANS = 320;
    private static final Duration LOCAL_CACHE = Duration.ofMillis(250);

    private final long blog = site.newBlog();

    @Test
    void writesSpreadOverEveryPartition() {
        try (Site.Change paused = site.pauseSync()) {
            for (int fan = 0; fan < FANS; fan++) {
                site.newUser().thumb(blog).expect(200);
            }
            List<JsonNode> partitions =
                    site.syncStatus().get("partitions").valueStream().toList();
            assertThat(partitions)
                    .hasSize(16)
                    .allSatisfy(partition ->
                            assertThat(partition.get("pending").longValue()).isBetween(1L, FANS / 4L));
        }
        site.awaitSynced();
        assertThat(site.rows(blog)).isEqualTo(FANS);
    }

    @Test
    void readsReachRedisOnlyAsTheLocalCacheExpires() {
        Client reader = site.admin();
        reader.state(blog);
        double before = readsPastTheLocalCache();
        long start = System.nanoTime();
        for (int read = 0; read < FANS; read++) {
            reader.state(blog);
        }
        double passed = readsPastTheLocalCache() - before;
        long expiries = 1 + (System.nanoTime() - start) / LOCAL_CACHE.toNanos();
        assertThat(passed)
                .isLessThanOrEqualTo(
                        (double) expiries * site.members("thumb-service").size());
        assertThat(site.metric("thumb-service", "thumbs_count_reads_total", "\"local\""))
                .isPositive();
    }

    private double readsPastTheLocalCache() {
        return site.metric("thumb-service", "thumbs_count_reads_total", "\"redis\"")
                + site.metric("thumb-service", "thumbs_count_reads_total", "\"miss\"");
    }
}
