package dev.thumbs.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.checker.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/**
 * Ten minutes and two million actions under faults in an order drawn from {@code -Dthumbs.seed}. Each process is killed
 * and frozen at least once, and some pairs are killed together.
 */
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
            Deque<Trial.Fault> deck = shuffledDeck();
            for (int due = deck.size();
                    due > 0 || Instant.now().isBefore(start.plus(answered(trial) < ACTIONS ? LONGEST : LENGTH));
                    due--) {
                deck = deck.isEmpty() ? shuffledDeck() : deck;
                trial.load.purge(1);
                deck.remove().inject(trial);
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

    private Deque<Trial.Fault> shuffledDeck() {
        List<Member> members = site.platform().members();
        List<Trial.Fault> deck = new ArrayList<>();
        for (Member member : members) {
            // Stores come first among the members, and a service needs them to start.
            Member second = random.nextInt(4) == 0 ? members.get(random.nextInt(members.size())) : member;
            List<Member> victims = members.stream()
                    .filter(each -> each.equals(member) || each.equals(second))
                    .toList();
            deck.add(trial -> kill(trial, victims));
            deck.add(trial -> freeze(trial, member));
        }
        deck.addAll(List.of(this::flushScripts, this::flushScripts));
        Collections.shuffle(deck, random);
        return new ArrayDeque<>(deck);
    }

    private void kill(Trial trial, List<Member> victims) throws InterruptedException {
        victims.forEach(member -> count(trial, "kill " + member.name()));
        victims.forEach(Member::kill);
        Thread.sleep(seconds(0, 4).toMillis());
        victims.forEach(member -> trial.revive(List.of(member)));
    }

    private void freeze(Trial trial, Member victim) throws Exception {
        count(trial, "freeze " + victim.name());
        try (AutoCloseable frozen = trial.freeze(victim)) {
            Thread.sleep(seconds(1, 9).toMillis());
        }
    }

    private void flushScripts(Trial trial) {
        count(trial, "SCRIPT FLUSH");
        try (Jedis redis = site.redis()) {
            redis.scriptFlush();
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
