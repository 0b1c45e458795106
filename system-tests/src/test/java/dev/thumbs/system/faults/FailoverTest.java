package dev.thumbs.system.faults;

import static dev.thumbs.system.harness.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.RedisTopology;
import dev.thumbs.system.checker.Tally;
import dev.thumbs.system.harness.Site;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import redis.clients.jedis.Jedis;

/** A replica takes over from a master, on a platform that differs from the shared one by configuration alone. */
@Tag("slow")
@Order(FaultTest.LATE)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class FailoverTest {

    Site site;

    abstract RedisTopology topology();

    @BeforeAll
    void start() {
        site = Site.start(options -> options.redis(topology()).thumbServices(1).withoutXxlAdmin());
    }

    @AfterAll
    void stop() {
        site.close();
    }

    @Test
    void theMasterIsKilled() throws Exception {
        Trial.survive(site, topology() + ": master killed", trial -> {
            Member master = site.platform().redisMasters().get(0);
            failOver(trial, master, master::kill, () -> trial.revive(List.of(master)));
        });
    }

    @Test
    void theMasterIsFrozenAndWakesUpDeposed() throws Exception {
        Trial.survive(site, topology() + ": master frozen, then resumed", trial -> {
            Member master = site.platform().redisMasters().get(0);
            failOver(trial, master, master::freeze, master::resume);
        });
    }

    private void failOver(Trial trial, Member master, Runnable strike, Runnable bringBack) {
        await().untilAsserted(() -> assertThat(replicas()).isNotEmpty().allMatch(this::follows));
        List<Member> replicas = replicas();
        Tally across = trial.load.mark();
        long struck = System.nanoTime();
        strike.run();
        await().until(() -> replicas.stream().anyMatch(replica -> "master".equals(info(replica, "role"))));
        trial.note("promoted after %d ms".formatted(Trial.millisSince(struck)));
        Tally promoted = trial.watch(Duration.ofSeconds(3));
        bringBack.run();
        await().ignoreExceptions().until(() -> follows(master));
        trial.load.awaitSteady();
        trial.note("steady after %d ms".formatted(Trial.millisSince(struck)));
        trial.note("before promotion: %s; after it: %s".formatted(across, promoted));
        assertThat(across.failedWrites()).isPositive();
    }

    List<Member> replicas() {
        return site.platform().redisServers().stream()
                .filter(server -> info(server, "role").equals("slave"))
                .toList();
    }

    boolean follows(Member server) {
        return info(server, "master_link_status").equals("up");
    }

    private String info(Member server, String field) {
        try (Jedis redis = site.redis(server)) {
            return RedisInfo.field(redis, field);
        }
    }
}
