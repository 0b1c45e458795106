package dev.thumbs.system.faults;

import static dev.thumbs.system.harness.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.RedisTopology;
import dev.thumbs.system.checker.Tally;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SentinelTest extends FailoverTest {

    @Override
    RedisTopology topology() {
        return RedisTopology.SENTINEL;
    }

    @Test
    void writesGoOnWhenTheMasterIsLostForGood() throws Exception {
        loseForGood("master", site.platform().redisMasters().get(0));
    }

    @Test
    void writesGoOnWhenAReplicaIsLostForGood() throws Exception {
        loseForGood("replica", replicas().get(0));
    }

    /** The checker's audit ends before the victim returns, so nothing that only the victim had can count. */
    private void loseForGood(String role, Member victim) throws Exception {
        await().untilAsserted(() -> assertThat(replicas()).isNotEmpty().allMatch(this::follows));
        long blog = site.newBlog();
        try {
            Trial.survive(site, "SENTINEL: a " + role + " lost for good", trial -> {
                long struck = System.nanoTime();
                victim.kill();
                await().atMost(Duration.ofSeconds(15))
                        .until(() -> site.newUser().thumb(blog).status() == 200);
                trial.note("writes after %d ms".formatted(Trial.millisSince(struck)));
                trial.load.awaitSteady();
                Tally after = trial.watch(Duration.ofSeconds(3));
                assertThat(after.failedWrites()).as("%s", after).isZero();
            });
        } finally {
            site.platform().up(List.of(victim));
        }
    }
}
