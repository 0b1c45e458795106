package dev.thumbs.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.checker.Tally;
import dev.thumbs.system.harness.Site;
import java.time.Duration;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** Buckets whose content would stop a simpler sync. */
class BucketTest extends FaultTest {

    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final int PARTITION = 3;

    @Test
    void corruptEntriesAreSetAsideAndBlockNothing() throws Exception {
        double sound = System.currentTimeMillis() * 2000.0 + 1;
        long userOfAnotherPartition = KEYS.partitions().of(1) == PARTITION ? 2 : 1;
        Map<String, Double> corrupt = Map.of(
                "rubbish",
                sound,
                "",
                sound,
                "7:-5",
                sound,
                "7:9223372036854775808",
                sound,
                "赞:👍",
                sound,
                userOfAnotherPartition + ":8",
                sound,
                "7:8",
                0.5,
                "7:9",
                Double.POSITIVE_INFINITY);
        Trial.survive(site, "corrupt bucket entries", trial -> {
            try (Jedis redis = site.redis()) {
                redis.zadd(KEYS.open(PARTITION), corrupt);
                await().untilAsserted(() ->
                        assertThat(redis.hkeys(KEYS.aside(PARTITION))).containsAll(corrupt.keySet()));
                trial.awaitCaughtUp(PATIENCE);
                assertThat(site.syncStatus().get("setAside").longValue()).isGreaterThanOrEqualTo(corrupt.size());
                redis.hdel(KEYS.aside(PARTITION), corrupt.keySet().toArray(String[]::new));
            }
        });
    }

    @Test
    void aBlogIsDeletedWithThumbsUnsynced() throws Exception {
        Trial.survive(site, "a blog deleted with thumbs unsynced", trial -> {
            long blog = trial.load.viralBlog();
            try (Site.Change paused = site.pauseSync()) {
                site.newUser().thumb(blog).expect(200);
                trial.load.deleteViralBlog();
            }
            trial.awaitCaughtUp(PATIENCE);
            site.newUser().thumb(blog).expectProblem(404);
            Tally after = trial.watch(Duration.ofSeconds(1));
            trial.note("afterwards: %s".formatted(after));
            assertThat(after.count("write 404")).isPositive();
        });
    }

    @Tag("slow")
    @Test
    void twentyThousandUnthumbsShareABucket() throws Exception {
        int pairs = 20_000;
        LongStream neighbours = LongStream.generate(Site::freshId)
                .filter(id -> KEYS.partitions().of(id) == PARTITION);
        BulkStates states = new BulkStates(site, neighbours, pairs);
        states.set(true);
        site.awaitSynced();
        states.expectStored(true);
        Trial.survive(site, "20,000 unthumbs in one bucket", trial -> {
            try (Site.Change paused = site.pauseSync();
                    Jedis redis = site.redis()) {
                states.set(false);
                assertThat(redis.zcard(KEYS.open(PARTITION))).isGreaterThanOrEqualTo(pairs);
            }
            long resumed = System.nanoTime();
            trial.awaitCaughtUp(PATIENCE);
            trial.note("drained in %d ms".formatted(Trial.millisSince(resumed)));
        });
        states.expectStored(false);
    }
}
