package dev.thumbs.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.checker.Tally;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code kill -9} of a process. {@link OutageTest} kills the others, and keeps them away for longer. */
class CrashTest extends FaultTest {

    @ParameterizedTest
    @ValueSource(strings = {"redis", "mysql"})
    void aStoreIsKilled(String name) throws Exception {
        kill(name);
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"gateway", "thumb-service-1", "job-executor-1"})
    void aServiceIsKilled(String name) throws Exception {
        kill(name);
    }

    private void kill(String name) throws Exception {
        List<Member> victim = named(name);
        Trial.survive(site, "kill -9 " + name, trial -> {
            Tally away = trial.crash(Duration.ofSeconds(3), victim);
            trial.note("while away: %s".formatted(away));
            if (name.equals("redis")) {
                assertThat(away.count("write 503")).as("503s in %s", away).isEqualTo(away.count("write"));
            } else if (name.equals("gateway")) {
                assertThat(away.count("write 0")).as("unanswered in %s", away).isEqualTo(away.count("write"));
            } else {
                assertThat(away.acknowledged()).as("accepted in %s", away).isGreaterThan(away.failedWrites());
            }
        });
    }
}
