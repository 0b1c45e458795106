package dev.thumbs.executor.takeover;

import dev.thumbs.common.redis.Keys;
import dev.thumbs.common.redis.Script;
import dev.thumbs.common.redis.Scripts;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * The leases in Redis: one expiring key for each job and partition, in the partition's slot. A partition whose node
 * is away is left out of every answer, so it holds up no other. {@link Scripts} logs the cause.
 */
@Component
class LeaseStore {

    private final Scripts scripts;
    private final Keys keys;
    private final Script findLapsed;
    private final Script hold;

    LeaseStore(Scripts scripts, Keys keys) {
        this.scripts = scripts;
        this.keys = keys;
        this.findLapsed = scripts.load("find-lapsed-leases");
        this.hold = scripts.load("hold-leases");
    }

    List<Integer> allPartitions() {
        return IntStream.range(0, keys.partitions().count()).boxed().toList();
    }

    /** The partitions that no run of the job holds. */
    List<Integer> lapsed(Schedule schedule) {
        return call(findLapsed, schedule, allPartitions(), List.of(millis(schedule.longestLease())))
                .join();
    }

    /** Takes or renews leases, with {@code preempt} even those of another holder, and answers the ones now held. */
    CompletableFuture<List<Integer>> hold(
            Schedule schedule, List<Integer> partitions, String holder, Duration length, boolean preempt) {
        List<Object> args = List.of(millis(schedule.longestLease()), holder, millis(length), "" + preempt);
        return call(hold, schedule, partitions, args);
    }

    private CompletableFuture<List<Integer>> call(
            Script script, Schedule schedule, List<Integer> partitions, List<Object> args) {
        CompletableFuture<List<Integer>> all = CompletableFuture.completedFuture(List.of());
        for (List<Integer> some : scripts.split(partitions, partition -> partition, partition -> 1)) {
            List<Object> names = some.stream()
                    .<Object>map(partition ->
                            keys.in(partition, "lease:" + schedule.job().name()))
                    .toList();
            CompletableFuture<Stream<Integer>> named = scripts.run(script, some.get(0), names, args)
                    .exceptionally(nodeAway -> List.of())
                    .thenApply(positions ->
                            positions.stream().map(position -> some.get(((Long) position).intValue() - 1)));
            all = all.thenCombine(
                    named,
                    (earlier, more) -> Stream.concat(earlier.stream(), more).toList());
        }
        return all;
    }

    /** Redis refuses an expiry of 0. */
    private static String millis(Duration length) {
        return Long.toString(Math.max(1, length.toMillis()));
    }
}
