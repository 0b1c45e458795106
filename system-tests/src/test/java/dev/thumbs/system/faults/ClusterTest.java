package dev.thumbs.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.RedisTopology;
import dev.thumbs.deploy.platform.Secret;
import dev.thumbs.system.checker.Tally;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.MigrateParams;

class ClusterTest extends FailoverTest {

    @Override
    RedisTopology topology() {
        return RedisTopology.CLUSTER;
    }

    @Test
    void aSlotMoves() throws Exception {
        Trial.survive(site, "CLUSTER: a slot moved", trial -> {
            List<Member> masters = site.platform().redisMasters();
            try (Jedis from = site.redis(masters.get(0));
                    Jedis to = site.redis(masters.get(1))) {
                int slot = aPartitionsSlot(from);
                Tally across = trial.load.mark();
                to.clusterSetSlotImporting(slot, from.clusterMyId());
                from.clusterSetSlotMigrating(slot, to.clusterMyId());
                long keys = moveSlowly(from, slot, masters.get(1));
                for (Member master : List.of(masters.get(1), masters.get(0), masters.get(2))) {
                    try (Jedis node = site.redis(master)) {
                        node.clusterSetSlotNode(slot, to.clusterMyId());
                    }
                }
                Tally after = trial.watch(Duration.ofSeconds(3));
                trial.note("%d keys moved: %s; then: %s".formatted(keys, across, after));
                assertThat(keys).isPositive();
                assertThat(from.clusterCountKeysInSlot(slot)).isZero();
                assertThat(RedisInfo.errors(from, "TRYAGAIN") + RedisInfo.errors(from, "ASK"))
                        .as("calls that met the moving slot")
                        .isPositive();
            }
        });
    }

    private static int aPartitionsSlot(Jedis node) {
        return (int) node.clusterKeySlot(node.keys("*}:u:*").iterator().next());
    }

    /** A few keys at a time, so that the load meets a slot that is on both nodes. */
    private long moveSlowly(Jedis from, int slot, Member target) throws InterruptedException {
        MigrateParams password = new MigrateParams().auth(site.platform().secret(Secret.REDIS));
        long moved = 0;
        while (from.clusterCountKeysInSlot(slot) > 0) {
            List<String> keys = from.clusterGetKeysInSlot(slot, 3);
            moved += keys.size();
            from.migrate("127.0.0.1", target.port(), 5000, password, keys.toArray(String[]::new));
            Thread.sleep(200);
        }
        return moved;
    }
}
