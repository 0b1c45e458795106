package dev.thumbs.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.checker.Tally;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A write whose outcome was unknown must never land after the same user's next action. */
class LateWriteTest extends FaultTest {

    @Test
    void aThumbServiceIsFrozenWithWritesInHand() throws Exception {
        Trial.survive(site, "thumb-service frozen", trial -> {
            try (AutoCloseable frozen = trial.freeze(trial.member("thumb-service-1"))) {
                Tally stuck = trial.load.mark();
                await().until(() -> stuck.failedWrites() > 0);
                Tally again = trial.load.mark();
                await().until(() -> again.acknowledged() > 1000);
                trial.note("at first: %s; then: %s".formatted(stuck, again));
            }
            trial.watch(Duration.ofSeconds(2));
        });
    }

    @Tag("slow")
    @Test
    void redisRepliesAfterTheTimeOut() throws Exception {
        try (SlowReplies proxy = new SlowReplies(site.platform().member("redis").port());
                AutoCloseable rerouted = site.restartWith(
                        (options, name) -> options.property(name, "thumbs.redis.nodes", proxy.address()),
                        "thumb-service",
                        "job-executor")) {
            Trial.survive(site, "Redis replies 3 s late", trial -> {
                // Most writes are refused before their script is sent. Go on until some ran and got no reply.
                long inDoubt = 0;
                for (int round = 0; round < 3 || (inDoubt == 0 && round < 12); round++) {
                    proxy.delay(Duration.ofSeconds(3));
                    Tally late = trial.watch(Duration.ofSeconds(5));
                    proxy.delay(Duration.ZERO);
                    assertThat(late.failedWrites()).isPositive();
                    inDoubt += late.count("write 503 outcome_unknown");
                    trial.note(late.toString());
                    trial.load.awaitSteady();
                }
                assertThat(inDoubt).isPositive();
                assertThat(proxy.repliesHeld()).isPositive();
            });
        }
    }
}
