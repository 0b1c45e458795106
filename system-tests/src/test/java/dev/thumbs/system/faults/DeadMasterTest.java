package dev.thumbs.system.faults;

import static dev.thumbs.system.harness.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.RedisTopology;
import dev.thumbs.system.blogs.Seeds;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import tools.jackson.databind.JsonNode;

/** One master of a cluster is away with all its replicas. Its partitions wait; nobody else's do. */
@Tag("slow")
@Order(FaultTest.LATE)
class DeadMasterTest {
    /** The first master has the lowest third of the slots. */
    private static final int AWAY = 0;

    private static final int WELL = 15;

    @Test
    void theOtherPartitionsGoOn() {
        try (Site site = Site.start(options -> options.redis(RedisTopology.CLUSTER)
                .executors(1)
                .thumbServices(1)
                .withoutXxlAdmin())) {
            List<Member> shard = firstShard(site);
            try {
                goOnWithout(site, () -> shard.forEach(Member::freeze), () -> shard.forEach(Member::resume));
            } finally {
                shard.forEach(Member::resume);
            }
            goOnWithout(site, () -> shard.forEach(Member::kill), () -> shard.forEach(Member::launch));
        }
    }

    private static void goOnWithout(Site site, Runnable strike, Runnable bringBack) {
        Seeds seeds = new Seeds(site);
        List<Long> blogs = seeds.blogs(Site.freshId(), 400);
        long countAway = in(AWAY, blogs.stream()).get(0);
        long deletedAway = in(AWAY, blogs.stream()).get(1);
        long deleted = in(WELL, blogs.stream()).get(0);
        Client user = site.user(freshIn(WELL));
        Client stranded = site.user(freshIn(AWAY));
        thumb(user, deleted);
        thumb(stranded, countAway);
        seeds.awaitCount(countAway, 1);
        await().untilAsserted(
                        () -> assertThat(site.syncStatus().get("unreachable")).isEmpty());

        strike.run();

        await().untilAsserted(() -> assertThat(site.syncStatus().get("unreachable"))
                .map(JsonNode::asInt)
                .contains(AWAY)
                .doesNotContain(WELL));
        thumb(user, countAway);
        seeds.awaitCount(countAway, 2);
        site.awaitSynced();
        site.admin().delete("/api/blogs/" + deletedAway).expect(204);
        site.admin().delete("/api/admin/users/" + stranded.id()).expect(202);
        site.admin().delete("/api/blogs/" + deleted).expect(204);
        await().untilAsserted(() ->
                site.admin().delete("/api/admin/users/" + user.id() + "/thumbs").expect(202));
        await().untilAsserted(() -> assertThat(
                        Seeds.ids(site.admin().get("/api/admin/chores").items(), "subjectId"))
                .containsExactly(deletedAway, stranded.id()));
        assertThat(site.rows(countAway)).isOne();
        assertThat(site.rows(deleted)).isZero();

        bringBack.run();

        seeds.awaitChores();
        await().untilAsserted(() ->
                assertThat(user.state(countAway).get("count").asLong(-1)).isZero());
    }

    /** The replicas come first, so that none is promoted. */
    private static List<Member> firstShard(Site site) {
        Member master = site.platform().redisMasters().get(0);
        List<Member> shard = new ArrayList<>();
        for (Member server : site.platform().redisServers()) {
            try (Jedis redis = site.redis(server)) {
                if (RedisInfo.field(redis, "master_port").equals("" + master.port())) {
                    shard.add(server);
                }
            }
        }
        shard.add(master);
        return shard;
    }

    private static void thumb(Client user, long blog) {
        await().untilAsserted(() -> assertThat(user.thumb(blog).status()).isIn(200, 202));
    }

    private static long freshIn(int partition) {
        return in(partition, Stream.generate(Site::freshId)).get(0);
    }

    private static List<Long> in(int partition, Stream<Long> ids) {
        return ids.filter(id -> FaultTest.KEYS.partitions().of(id) == partition)
                .limit(2)
                .toList();
    }
}
