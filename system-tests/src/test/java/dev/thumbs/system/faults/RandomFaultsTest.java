package dev.thumbs.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.checker.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** Ten minutes and two million actions under faults drawn from {@code -Dthumbs.seed}, some of them overlapping. */
@Tag("slow")
@Order(FaultTest.LATE + 1)
class RandomFaultsTest extends FaultTest {

    private static final Duration LENGTH = Duration.ofMinutes(10);
    /** A slow machine gets this long to reach the number of actions. */
    private static final Duration LONGEST = Duration.ofMinutes(Long.getLong("thumbs.minutes", 40));

    private static final long ACTIONS = 2_000_000;
    private static final long SEED = Long.getLong("thumbs.seed", 1);

    private final Random random = new Random(SEED);
    private final Map<String, Integer> injected = new TreeMap<>();
    private long answered;

    @Test
    void everyPromiseHolds() throws Exception {
        Trial.survive(site, "random faults, seed " + SEED, new Workload(1500, 1200, 10_000, SEED), trial -> {
            Instant start = Instant.now();
            while (Instant.now().isBefore(start.plus(answered(trial) < ACTIONS ? LONGEST : LENGTH))) {
                trial.load.purge(1);
                strike(trial);
                trial.watch(seconds(5, 25));
            }
            trial.note(
                    "%d s: %s".formatted(Duration.between(start, Instant.now()).toSeconds(), injected));
            trial.note(trial.load.total().toString());
            answered = answered(trial);
        });
        assertThat(answered).as("actions answered within %s", LONGEST).isGreaterThanOrEqualTo(ACTIONS);
    }

    private static long answered(Trial trial) {
        return trial.load.total().acknowledged() + trial.load.total().count("read 200");
    }

    private void strike(Trial trial) throws Exception {
        List<Member> members = site.platform().members();
        Member victim = members.get(random.nextInt(members.size()));
        Member second = members.get(random.nextInt(members.size()));
        int kind = random.nextInt(10);
        if (kind < 1) {
            count(trial, "SCRIPT FLUSH");
            try (Jedis redis = site.redis()) {
                redis.scriptFlush();
            }
        } else if (kind < 5) {
            count(trial, "freeze " + victim.name());
            try (AutoCloseable frozen = trial.freeze(victim)) {
                Thread.sleep(seconds(1, 9).toMillis());
            }
        } else {
            // Stores come first among the members, and a service needs them to start.
            List<Member> victims = members.stream()
                    .filter(member -> member.equals(victim) || (kind > 7 && member.equals(second)))
                    .toList();
            victims.forEach(member -> count(trial, "kill " + member.name()));
            victims.forEach(Member::kill);
            Thread.sleep(seconds(0, 4).toMillis());
            victims.forEach(member -> trial.revive(List.of(member)));
        }
    }

    private void count(Trial trial, String fault) {
        System.out.println(Instant.now() + ", after " + answered(trial) + " answers: " + fault);
        injected.merge(fault, 1, Integer::sum);
    }

    private Duration seconds(int least, int most) {
        return Duration.ofMillis(random.nextInt(least * 1000, most * 1000));
    }
}
