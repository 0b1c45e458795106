package dev.thumbs.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.blogs.Seeds;
import dev.thumbs.system.checker.Tally;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.util.FileSystemUtils;
import redis.clients.jedis.Jedis;

/** Redis forgets its scripts, forgets everything, or is full. */
class RedisTroubleTest extends FaultTest {

    @Test
    void theScriptCacheIsFlushed() throws Exception {
        Trial.survive(site, "SCRIPT FLUSH", trial -> {
            try (Jedis redis = site.redis()) {
                for (int round = 0; round < 5; round++) {
                    // Tried again, as a starved machine fails requests too. A flush that did would do so every time.
                    await().untilAsserted(() -> {
                        long misses = RedisInfo.errors(redis, "NOSCRIPT");
                        redis.scriptFlush();
                        Tally after = trial.watch(Duration.ofMillis(500));
                        assertThat(RedisInfo.errors(redis, "NOSCRIPT")).isGreaterThan(misses);
                        assertThat(after.failures()).as("failures in %s", after).isZero();
                    });
                }
            }
        });
    }

    @Test
    void redisComesBackEmpty() throws Exception {
        Client alice = site.newUser();
        long blog = site.newBlog();
        alice.thumb(blog).expect(200);
        Trial.survive(site, "Redis restarted empty", trial -> {
            Member server = trial.member("redis");
            trial.watch(Duration.ofSeconds(3));
            // Losing the disk loses what is unsynced, and a running purge's exact place. So the users wait for that
            // moment.
            try (Site.Change held = trial.load.hold()) {
                new Seeds(site).awaitChores();
                site.awaitSynced();
                server.kill();
            }
            assertThat(FileSystemUtils.deleteRecursively(server.dataDirectory().resolve("appendonlydir")))
                    .isTrue();
            server.start();
            try (Jedis redis = site.redis()) {
                assertThat(redis.exists(KEYS.record(alice.id()))).isFalse();
            }
            trial.load.awaitSteady();
            trial.watch(Duration.ofSeconds(3));
        });
        assertThat(alice.thumb(blog).json().toString()).contains("\"changed\":false", "\"count\":1");
        assertThat(alice.unthumb(blog).json().toString()).contains("\"changed\":true", "\"count\":0");
        site.awaitSynced();
        assertThat(site.rows(blog)).isZero();
    }

    @Test
    void aFullRedisRefusesWritesAndStillDrains() throws Exception {
        Trial.survive(site, "Redis at maxmemory", trial -> {
            try (Jedis redis = site.redis()) {
                String limit = redis.configGet("maxmemory").get("maxmemory");
                try {
                    try (Site.Change paused = site.pauseSync()) {
                        redis.configSet("maxmemory", "1");
                        expectOnlyRefusals(trial);
                    }
                    site.awaitSynced();
                    expectOnlyRefusals(trial);
                } finally {
                    redis.configSet("maxmemory", limit);
                }
            }
        });
    }

    @Tag("slow")
    @Test
    void aFullBacklogRefusesWritesAndStillDrains() throws Exception {
        int limit = 3200;
        try (Site.Change small = site.restartWith("thumb-service", Map.of("thumbs.backlog.limit", "" + limit))) {
            Trial.survive(site, "backlog limit reached", trial -> {
                try (Site.Change paused = site.pauseSync()) {
                    await().untilAsserted(() -> expectOnlyRefusals(trial));
                    assertThat(trial.pending()).isBetween(limit / 2L, limit * 2L);
                    site.newUser().thumb(trial.load.viralBlog()).expectProblem(503, "backlog_full");
                }
            });
        }
    }

    private static void expectOnlyRefusals(Trial trial) {
        Tally full = trial.watch(Duration.ofSeconds(1));
        assertThat(full.acknowledged()).as("accepted in %s", full).isZero();
        assertThat(full.count("write 503 backlog_full")).as("in %s", full).isPositive();
        assertThat(full.count("read 200")).as("reads in %s", full).isPositive();
        trial.note("%d pending: %s".formatted(trial.pending(), full));
    }
}
