package dev.thumbs.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.checker.Tally;
import dev.thumbs.system.harness.Site;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;

/** Five million unsynced thumbs drain through small heaps, and never hold Redis up. */
@Tag("slow")
@Order(FaultTest.LATE + 2)
class BacklogTest extends FaultTest {

    private static final int BACKLOG = 5_000_000;
    private static final long LONGEST_CALL_MICROS = 50_000;

    @Test
    void drainsInBoundedMemoryWithNoSlowRedisCall() throws Exception {
        long first = Site.freshId();
        BulkStates states = new BulkStates(site, LongStream.iterate(first, id -> id + 1), BACKLOG);
        // The backlog takes several times this much. A service that runs out of heap exits.
        try (Site.Change smallHeaps = site.restartWith(
                        (options, name) -> options.jvmOption(name, "-Xmx192m").jvmOption(name, "-Xmn48m"),
                        "job-executor",
                        "blog-service");
                Jedis redis = site.redis()) {
            Trial.survive(site, "a backlog of 5 million", trial -> {
                try (Site.Change paused = site.pauseSync()) {
                    states.set(true);
                    assertThat(trial.pending()).isGreaterThanOrEqualTo(BACKLOG);
                    trial.note("Redis held %s".formatted(RedisInfo.field(redis, "used_memory_human")));
                    redis.configSet("slowlog-max-len", "100000");
                    redis.slowlogReset();
                }
                long resumed = System.nanoTime();
                Tally meanwhile = trial.load.mark();
                trial.awaitCaughtUp(Duration.ofMinutes(20));
                List<Long> slow = slowCallMicros(redis);
                long longest = slow.stream().max(Long::compare).orElse(0L);
                trial.note("drained in %d s".formatted(Trial.millisSince(resumed) / 1000));
                trial.note("%d Redis calls over 10 ms, the longest %d ms".formatted(slow.size(), longest / 1000));
                trial.note("meanwhile: %s".formatted(meanwhile));
                assertThat(site.platform().members()).allMatch(Member::isRunning);
                assertThat(longest).as("microseconds of the longest Redis call").isLessThan(LONGEST_CALL_MICROS);
            });
        }
        states.expectStored(true);
    }

    /** Read raw, as Jedis can't parse the entries that Redis 8 logs for a script's own commands. */
    private static List<Long> slowCallMicros(Jedis redis) {
        List<?> entries = (List<?>) redis.sendCommand(Protocol.Command.SLOWLOG, "GET", "-1");
        return entries.stream().map(entry -> (Long) ((List<?>) entry).get(2)).toList();
    }
}
