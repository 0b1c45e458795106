package dev.thumbs.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.checker.Tally;
import dev.thumbs.system.harness.Site;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Instances come and go. */
@Tag("slow")
class MembershipTest extends FaultTest {

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(15);

    @Test
    void executorsGoFromThreeToTwoToFour() throws Exception {
        Trial.survive(site, "executors 3, 2, 4", trial -> {
            List<Member> extra = new ArrayList<>();
            try {
                extra.add(addExecutor(trial));
                expectFresh(trial, 3, Duration.ofSeconds(12));
                site.platform().remove(extra.remove(0));
                expectFresh(trial, 2, Duration.ofSeconds(12));
                extra.add(addExecutor(trial));
                extra.add(addExecutor(trial));
                expectFresh(trial, 4, Duration.ofSeconds(12));
            } finally {
                extra.forEach(site.platform()::remove);
            }
        });
    }

    @Test
    void aCrashedExecutorsPartitionsWaitUnderFifteenSeconds() throws Exception {
        Trial.survive(site, "an executor stays dead", trial -> {
            Member victim = trial.member("job-executor-2");
            victim.kill();
            expectFresh(trial, 1, LONGEST_WAIT.plusSeconds(5));
            trial.revive(List.of(victim));
        });
    }

    @Test
    void aGracefulRestartOfOneThumbServiceFailsNoRequest() throws Exception {
        Trial.survive(site, "graceful restart of a thumb-service", trial -> {
            Member service = trial.member("thumb-service-1");
            long pid = service.pid();
            Tally across = trial.load.admit(100);
            long failedBefore = trial.load.total().failures();
            service.restart();
            trial.watch(Duration.ofSeconds(5));
            trial.note("100 more users across it: %s".formatted(across));
            assertThat(service.pid()).isNotEqualTo(pid);
            assertThat(trial.load.total().failures())
                    .as("failures in %s", trial.load.total())
                    .isEqualTo(failedBefore);
        });
    }

    private Member addExecutor(Trial trial) {
        try (Site.Change eased = trial.load.ease()) {
            return site.platform().addExecutor();
        }
    }

    private void expectFresh(Trial trial, int executors, Duration time) {
        assertThat(site.members("job-executor")).filteredOn(Member::isRunning).hasSize(executors);
        AtomicLong oldest = new AtomicLong();
        Tally tally = trial.load.mark();
        await().during(time).untilAsserted(() -> {
            oldest.accumulateAndGet(site.syncStatus().get("oldestAgeMillis").longValue(), Math::max);
        });
        trial.note("with %d, an entry waited at most %d ms".formatted(executors, oldest.get()));
        assertThat(tally.acknowledged()).isGreaterThan(100);
        assertThat(oldest).hasValueLessThan(LONGEST_WAIT.toMillis());
    }
}
