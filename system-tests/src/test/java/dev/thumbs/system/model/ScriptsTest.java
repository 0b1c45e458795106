package dev.thumbs.system.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thumbs.common.api.Answer;
import dev.thumbs.common.api.Ask;
import dev.thumbs.common.api.AskBatch;
import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.redis.Buckets;
import dev.thumbs.common.redis.PurgeMarks;
import dev.thumbs.common.redis.RedisChecks;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.util.JedisClusterCRC16;

class ScriptsTest extends SystemTest {

    private final Rig rig = new Rig(site);
    private final long user = Site.freshId();
    private final int partition = rig.keys.partitions().of(user);

    @AfterEach
    void closeRig() throws IOException {
        rig.close();
    }

    @Test
    void aWritePastItsDeadlineChangesNothing() {
        Answer answer = send(true, -1000, Ask.Verb.THUMB, site.newBlog());

        assertThat(answer.outcome()).isEqualTo(Answer.Outcome.UNAVAILABLE);
        assertThat(rig.buckets.status(partition).pending()).isZero();
    }

    @Test
    void aRecordLoadedAfterAWipeAndBeforeALateApplyIsLoadedAgain() {
        long blog = site.newBlog();
        send(true, 12_000, Ask.Verb.THUMB, blog);
        SteppedExecutor executor = new SteppedExecutor(rig);
        executor.step(partition, 10);
        executor.step(partition, 10);
        rig.delete("*");
        new World(site).ask(rig.newService(), List.of(new Ask(Ask.Verb.READ, user, new long[] {blog}, 0)));
        await().until(() -> "0".equals(rig.redis.getMap(rig.keys.record(user)).get("m")));

        executor.drain(partition);

        assertThat(send(true, 0, Ask.Verb.READ, blog).flags()).isEqualTo("1");
    }

    @Test
    void aCountYieldsOnlyToANewerVersionAndALongDelayedOneIsNotCached() {
        long now = System.currentTimeMillis();
        rig.countCache.publish(List.of(new BlogCount(1, 7, 10)), now).join();
        rig.countCache.publish(List.of(new BlogCount(1, 6, 9)), now).join();
        rig.countCache.publish(List.of(new BlogCount(2, 6, 9)), now - 60_000).join();

        assertThat(rig.countCache.read(List.of(1L, 2L), failure -> {})).containsExactly(new BlogCount(1, 7, 10));
    }

    @Test
    void aCountThatWasStoredWhileRedisClockWasAheadIsAMissAndIsReplaced() {
        List<BlogCount> counts = List.of(new BlogCount(1, 7, 10));
        rig.redis.getBucket(rig.keys.count(1)).set("7,10", Duration.ofDays(30));
        assertThat(rig.countCache.read(List.of(1L), failure -> {})).isEmpty();

        rig.countCache.publish(counts, System.currentTimeMillis()).join();

        assertThat(rig.countCache.read(List.of(1L), failure -> {})).isEqualTo(counts);
    }

    @Test
    void aBucketThatBeganWhileRedisClockWasAheadIsOverdueAndIsPassedByItsNumber() {
        send(true, 12_000, Ask.Verb.THUMB, site.newBlog());
        long inAMonth = System.currentTimeMillis() + Duration.ofDays(30).toMillis();
        rig.redis.getMap(rig.keys.meta(partition)).put("openSince", "" + inAMonth);
        Buckets.Status before = rig.buckets.status(partition);
        assertThat(before.ageMillis()).isGreaterThan(60_000);
        assertThat(before.hasSynced(before.lastBegun())).isFalse();

        new SteppedExecutor(rig).drain(partition);
        send(true, 12_000, Ask.Verb.THUMB, site.newBlog());

        Buckets.Status after = rig.buckets.status(partition);
        assertThat(after.hasSynced(before.lastBegun())).isTrue();
        assertThat(after.hasSynced(after.lastBegun())).isFalse();
    }

    @Test
    void aMarkThatIsRemovedLeavesTheUsersOtherMarkAndInTheEndNothing() {
        long blog = site.newBlog();
        PurgeMarks.Mark one = new PurgeMarks.Mark(user, 1);
        PurgeMarks.Mark other = new PurgeMarks.Mark(user, 11);
        List.of(one, other, one).forEach(mark -> rig.marks.put(mark, System.currentTimeMillis() + 12_000));
        send(true, 12_000, Ask.Verb.THUMB, blog);
        assertThat(rig.marks.all()).containsExactlyInAnyOrder(one, other);

        rig.marks.remove(one);

        assertThat(rig.marks.unthumb(one, List.of(blog))).isEmpty();
        assertThat(rig.marks.unthumb(other, List.of(blog))).hasValue(0);
        rig.marks.remove(other);
        assertThat(rig.redis.getKeys().countExists(rig.keys.purges(partition), rig.keys.spared(partition)))
                .isZero();
    }

    @Test
    void eachPartitionHasItsOwnShareOfAClustersSlots() {
        assertThat(IntStream.range(0, 16).map(p -> JedisClusterCRC16.getSlot(rig.keys.open(p)) / 1024))
                .isEqualTo(IntStream.range(0, 16).boxed().toList());
    }

    @ParameterizedTest
    @CsvSource({"maxmemory-policy, volatile-lru", "appendfsync, everysec", "appendonly, no"})
    void aRedisThatCanLoseThumbsIsRefusedByName(String setting, String unsafe) {
        RedisChecks.requireDurable(rig.redis, Rig.settings(site));
        try (Jedis redis = site.redis()) {
            String safe = redis.configGet(setting).get(setting);
            redis.configSet(setting, unsafe);
            try {
                assertThatThrownBy(() -> RedisChecks.requireDurable(rig.redis, Rig.settings(site)))
                        .hasMessageContaining(setting + " must be " + safe + ", not " + unsafe);
            } finally {
                redis.configSet(setting, safe);
                await().until(() -> redis.info("persistence").contains("aof_rewrite_in_progress:0"));
            }
        }
    }

    private Answer send(boolean thorough, long millisLeft, Ask.Verb verb, long blog) {
        Ask ask = new Ask(verb, user, new long[] {blog}, 0);
        return rig.newService()
                .answer(new AskBatch(thorough, System.currentTimeMillis() + millisLeft, List.of(ask)))
                .get(0);
    }
}
