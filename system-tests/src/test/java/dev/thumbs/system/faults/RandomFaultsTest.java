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
    private static final long ACTIONS = 2_000_000;
    private static final long SEED = Long.getLong("thumbs.seed", 1);

    private final Random random = new Random(SEED);
    private final Map<String, Integer> injected = new TreeMap<>();

    @Test
    void everyPromiseHolds() throws Exception {
        Trial.survive(site, "random faults, seed " + SEED, new Workload(1000, 1200, 6000, SEED), trial -> {
            Instant start = Instant.now();
            while (Instant.now().isBefore(start.plus(LENGTH)) || answered(trial) < ACTIONS) {
                assertThat(Instant.now()).as("time for %s", trial.load.total()).isBefore(start.plusSeconds(2400));
                trial.load.purge(1);
                strike(trial);
                trial.watch(seconds(2, 10));
            }
            trial.note(
                    "%d s: %s".formatted(Duration.between(start, Instant.now()).toSeconds(), injected));
            trial.note(trial.load.total().toString());
        });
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
            count("SCRIPT FLUSH");
            try (Jedis redis = site.redis()) {
                redis.scriptFlush();
            }
        } else if (kind < 5) {
            count("freeze " + victim.name());
            try (AutoCloseable frozen = trial.freeze(victim)) {
                Thread.sleep(seconds(1, 9).toMillis());
            }
        } else {
            // Stores come first among the members, and a service needs them to start.
            List<Member> victims = members.stream()
                    .filter(member -> member.equals(victim) || (kind > 7 && member.equals(second)))
                    .toList();
            victims.forEach(member -> count("kill " + member.name()));
            victims.forEach(Member::kill);
            Thread.sleep(seconds(0, 4).toMillis());
            victims.forEach(Member::start);
        }
    }

    private void count(String fault) {
        System.out.println(Instant.now() + " " + fault);
        injected.merge(fault, 1, Integer::sum);
    }

    private Duration seconds(int least, int most) {
        return Duration.ofMillis(random.nextInt(least * 1000, most * 1000));
    }
}
