package dev.thumbs.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.checker.Tally;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Thumbs are accepted while everything behind Redis is away, and the backlog drains unaided. */
@Tag("slow")
class OutageTest extends FaultTest {

    /** Longer than a count stays in Redis, so that the caches run dry. */
    private static final Duration OUTAGE = Duration.ofSeconds(32);

    @ParameterizedTest
    @CsvSource({"mysql, true", "blog-service, true", "job-executor, true", "xxl-job-admin, false", "nacos, false"})
    void awayForHalfAMinute(String name, boolean stopsTheSync) throws Exception {
        List<Member> victims = named(name);
        Trial.survive(site, name + " away for 30 s", trial -> {
            victims.forEach(Member::kill);
            expectAccepted(trial, OUTAGE);
            long age = site.syncStatus().get("oldestAgeMillis").longValue();
            trial.note("backlog %d, %d ms old".formatted(trial.pending(), age));
            assertThat(age > OUTAGE.toMillis() / 2).as("the sync stood still").isEqualTo(stopsTheSync);
            trial.revive(victims);
        });
    }

    /** A dependency that hangs is worse than one that refuses: calls to it could pile up. */
    @Test
    void mysqlHangs() throws Exception {
        Trial.survive(site, "mysql frozen for 15 s", trial -> {
            try (AutoCloseable frozen = trial.freeze(trial.member("mysql"))) {
                Tally away = expectAccepted(trial, Duration.ofSeconds(15));
                assertThat(away.count("write 202")).isPositive();
            }
        });
    }

    private static Tally expectAccepted(Trial trial, Duration time) {
        Tally newcomers = trial.load.admit(30);
        Tally away = trial.watch(time);
        trial.load.mark();
        trial.note("while away: %s; new users: %s".formatted(away, newcomers));
        for (Tally tally : List.of(away, newcomers)) {
            // A starved machine can make a few writes miss their deadline.
            assertThat(tally.acknowledged()).as("accepted in %s", tally).isGreaterThan(100 * tally.failedWrites());
        }
        return away;
    }
}
