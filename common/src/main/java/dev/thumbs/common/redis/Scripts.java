package dev.thumbs.common.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.thumbs.common.model.Partitions;
import dev.thumbs.common.service.Breaker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.redisson.api.BatchOptions;
import org.redisson.api.RBatch;
import org.redisson.api.RScript;
import org.redisson.api.RScriptAsync;
import org.redisson.api.RedissonClient;
import org.redisson.client.RedisNoScriptException;
import org.redisson.client.RedisTryAgainException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs Lua scripts on the master. A script is sent again only when Redis has said that it did not run: after a flushed
 * script cache, or while its slot moves. Every failure is a {@link RedisFailure}.
 */
public final class Scripts {

    /** The most pairs in one call, which keeps it to a few milliseconds and within the reach of Lua's unpack. */
    public static final int MAX_WEIGHT = 2000;

    private static final Logger LOG = LoggerFactory.getLogger(Scripts.class);
    private static final Duration REPLICA_WAIT = Duration.ofSeconds(1);
    private static final int SLOT_MOVE_TRIES = 20;
    private static final int SLOT_MOVE_PAUSE_MILLIS = 25;

    private final AtomicLong lastReport = new AtomicLong();
    private final RedissonClient redis;
    private final RScript direct;
    private final int partitions;
    private final int acknowledgements;
    private final boolean sharded;
    private final List<Breaker> breakers;

    public Scripts(RedissonClient redis, RedisSettings settings, Partitions partitions) {
        this.redis = redis;
        this.direct = redis.getScript();
        this.partitions = partitions.count();
        this.acknowledgements = settings.acknowledgements();
        this.sharded = settings.isSharded();
        this.breakers = IntStream.range(0, sharded ? partitions.count() : 1)
                .mapToObj(group -> new Breaker("redis-" + group))
                .toList();
    }

    /** Reads and preloads a script that only reads, or writes only caches. */
    public Script load(String name) {
        return preload(Script.read(name, false));
    }

    /** Reads and preloads a script whose writes must survive a failover. */
    public Script loadDurable(String name) {
        return preload(Script.read(name, true));
    }

    private Script preload(Script script) {
        // Only a head start: a node that lacks the script gets it with the first call.
        CompletableFuture<String> unused = direct.scriptLoadAsync(script.text()).toCompletableFuture();
        return script;
    }

    /**
     * Sorts items by partition, keeping their order within one, and cuts them into as few calls as Redis allows: a call
     * stays under {@link #MAX_WEIGHT} and, on a sharded Redis, within one partition.
     */
    public <T> List<List<T>> split(List<T> items, ToIntFunction<T> partitionOf, ToIntFunction<T> weightOf) {
        List<List<T>> byPartition = new ArrayList<>(partitions);
        for (int partition = 0; partition < partitions; partition++) {
            byPartition.add(new ArrayList<>());
        }
        for (T item : items) {
            byPartition.get(partitionOf.applyAsInt(item)).add(item);
        }
        List<List<T>> calls = new ArrayList<>();
        List<T> call = new ArrayList<>();
        int room = -1;
        for (List<T> partition : byPartition) {
            for (T item : partition) {
                int weight = weightOf.applyAsInt(item);
                if (weight > room) {
                    call = new ArrayList<>();
                    calls.add(call);
                    room = MAX_WEIGHT;
                }
                call.add(item);
                room -= weight;
            }
            if (sharded) {
                room = -1;
            }
        }
        return calls;
    }

    /** Runs a script that returns a table, on keys that {@link #split} allows in one call with this partition's. */
    public CompletableFuture<List<Object>> run(Script script, int partition, List<Object> keys, List<Object> args) {
        Breaker.Call call = breakers.get(sharded ? partition : 0).begin();
        if (call == null) {
            return CompletableFuture.failedFuture(
                    new RedisFailure(RedisFailure.Kind.NOT_RUN, "Redis: its circuit breaker is open"));
        }
        return attempt(script, false, keys, args.toArray(), SLOT_MOVE_TRIES).handle((reply, thrown) -> {
            RedisFailure failure = thrown == null ? null : RedisFailure.of(thrown);
            // A full Redis is well enough to serve reads and the sync.
            call.end(failure == null || failure.kind() == RedisFailure.Kind.FULL ? null : failure);
            if (failure != null) {
                report(String.valueOf(failure.getMessage()));
                throw failure;
            }
            return reply;
        });
    }

    /** Waits for all the calls, and answers the results of those that succeeded. */
    public static <T> List<T> awaitEach(List<CompletableFuture<T>> calls, Consumer<RedisFailure> failed) {
        List<T> results = new ArrayList<>(calls.size());
        for (CompletableFuture<T> call : calls) {
            try {
                results.add(await(call));
            } catch (RedisFailure failure) {
                failed.accept(failure);
            }
        }
        return results;
    }

    /** Logs why a script did nothing, at most once a second, as under load thousands fail alike. */
    public void report(String cause) {
        long second = System.nanoTime() / 1_000_000_000;
        if (lastReport.getAndSet(second) != second) {
            LOG.warn("{}", cause);
        }
    }

    /** Adds one item's keys and arguments to a call. */
    @FunctionalInterface
    public interface Packer<T> {
        void pack(T item, List<Object> keys, List<Object> args);
    }

    /** Runs a script that answers nothing over all the items, in as many calls as {@link #split} makes. */
    public <T> CompletableFuture<Void> runEach(
            Script script, List<T> items, ToIntFunction<T> partitionOf, ToIntFunction<T> weightOf, Packer<T> packer) {
        List<CompletableFuture<?>> calls = new ArrayList<>();
        for (List<T> call : split(items, partitionOf, weightOf)) {
            List<Object> keys = new ArrayList<>();
            List<Object> args = new ArrayList<>();
            call.forEach(item -> packer.pack(item, keys, args));
            calls.add(run(script, partitionOf.applyAsInt(call.get(0)), keys, args));
        }
        return CompletableFuture.allOf(calls.toArray(CompletableFuture<?>[]::new));
    }

    /** Waits for a result, and throws its {@link RedisFailure} unwrapped. */
    public static <T> T await(CompletableFuture<T> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            throw RedisFailure.of(e);
        }
    }

    private CompletableFuture<List<Object>> attempt(
            Script script, boolean inFull, List<Object> keys, Object[] args, int tries) {
        CompletableFuture<List<Object>> reply;
        try {
            reply = script.durable() && acknowledgements > 0
                    ? sendAndWait(script, inFull, keys, args)
                    : send(direct, script, inFull, keys, args);
        } catch (RuntimeException e) {
            reply = CompletableFuture.failedFuture(e);
        }
        return reply.exceptionallyCompose(thrown -> {
            Throwable cause = RedisFailure.unwrap(thrown);
            if (cause instanceof RedisNoScriptException && !inFull) {
                return attempt(script, true, keys, args, tries);
            }
            if (cause instanceof RedisTryAgainException && tries > 1) {
                return CompletableFuture.runAsync(
                                () -> {}, CompletableFuture.delayedExecutor(SLOT_MOVE_PAUSE_MILLIS, MILLISECONDS))
                        .thenCompose(paused -> attempt(script, inFull, keys, args, tries - 1));
            }
            return CompletableFuture.failedFuture(cause);
        });
    }

    /** WAIT covers only its own connection's writes, so it travels in one pipeline with the script. */
    private CompletableFuture<List<Object>> sendAndWait(
            Script script, boolean inFull, List<Object> keys, Object[] args) {
        RBatch batch = redis.createBatch(BatchOptions.defaults().sync(acknowledgements, REPLICA_WAIT));
        CompletableFuture<List<Object>> reply = send(batch.getScript(), script, inFull, keys, args);
        return batch.executeAsync().toCompletableFuture().thenCompose(result -> {
            if (result.getSyncedSlaves() < acknowledgements) {
                throw new RedisFailure(
                        RedisFailure.Kind.IN_DOUBT,
                        "Redis: " + result.getSyncedSlaves() + " of " + acknowledgements + " replicas have the write");
            }
            return reply;
        });
    }

    private static CompletableFuture<List<Object>> send(
            RScriptAsync via, Script script, boolean inFull, List<Object> keys, Object[] args) {
        String route = (String) keys.get(0);
        RScript.Mode master = RScript.Mode.READ_WRITE;
        return (inFull
                        ? via.<List<Object>>evalAsync(route, master, script.text(), RScript.ReturnType.LIST, keys, args)
                        : via.<List<Object>>evalShaAsync(
                                route, master, script.sha(), RScript.ReturnType.LIST, keys, args))
                .toCompletableFuture();
    }
}
