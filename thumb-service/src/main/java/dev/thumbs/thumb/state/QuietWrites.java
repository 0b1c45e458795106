package dev.thumbs.thumb.state;

import dev.thumbs.common.api.AskBatch;
import dev.thumbs.common.api.ThumbState;
import dev.thumbs.common.redis.Keys;
import dev.thumbs.common.redis.RedisFailure;
import dev.thumbs.common.redis.Script;
import dev.thumbs.common.redis.Scripts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Sets states for imports and server-side callers. They take the same buckets as users' writes, but load no user into Redis. */
@Component
public class QuietWrites {

    private final Scripts scripts;
    private final Keys keys;
    private final WriteCalls writeCalls;
    private final Script set;

    public QuietWrites(Scripts scripts, Keys keys, WriteCalls writeCalls) {
        this.scripts = scripts;
        this.keys = keys;
        this.writeCalls = writeCalls;
        this.set = scripts.loadDurable("set");
    }

    /**
     * Sets the states in order. After a failure some may be set; setting them all again is safe.
     *
     * @param callerLeaves when the caller stops waiting, by Redis's clock
     */
    public void set(List<ThumbState> states, long callerLeaves) throws InterruptedException {
        long now = writeCalls.clock.millis();
        long millisLeft = Math.min(AskBatch.DEADLINE_MILLIS, callerLeaves - AskBatch.SKEW_MILLIS - now);
        long began = System.nanoTime();
        try {
            setBy(states, now + millisLeft);
        } catch (RedisFailure failure) {
            // As for a user's write: no script may land after its caller has been told of a failure.
            long spent = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
            Thread.sleep(Math.max(0, millisLeft + AskBatch.SKEW_MILLIS - spent));
            throw failure;
        }
    }

    private void setBy(List<ThumbState> states, long deadline) {
        Map<Integer, List<ThumbState>> byPartition = states.stream()
                .collect(Collectors.groupingBy(state -> keys.partitions().of(state.userId())));
        List<CompletableFuture<Void>> partitions = new ArrayList<>();
        byPartition.forEach((partition, own) -> {
            CompletableFuture<Void> previous = CompletableFuture.completedFuture(null);
            for (List<ThumbState> call : scripts.split(own, state -> partition, state -> 1)) {
                previous = previous.thenCompose(done -> setOnce(partition, call, deadline));
            }
            partitions.add(previous);
        });
        Scripts.await(CompletableFuture.allOf(partitions.toArray(CompletableFuture<?>[]::new)));
    }

    private CompletableFuture<Void> setOnce(int partition, List<ThumbState> states, long deadline) {
        List<Object> args = writeCalls.arguments(partition, deadline);
        for (ThumbState state : states) {
            args.add(state.userId());
            args.add(state.blogId());
            args.add(state.thumbed() ? "1" : "0");
            args.add(state.at());
        }
        return scripts.run(set, partition, writeCalls.keysOf(partition), args).thenAccept(reply -> {
            if (reply.isEmpty()) {
                throw new RedisFailure(RedisFailure.Kind.NOT_RUN, "The states reached Redis after their deadline");
            }
            if (reply.get(0).equals("0")) {
                throw new RedisFailure(RedisFailure.Kind.FULL, "The backlog is at its limit");
            }
        });
    }
}
