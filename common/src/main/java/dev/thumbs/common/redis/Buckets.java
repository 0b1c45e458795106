package dev.thumbs.common.redis;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** How much is waiting for the sync, and since when. */
public final class Buckets {

    /**
     * One partition's backlog. Times are epoch milliseconds by Redis's clock.
     *
     * @param since no pending entry was written before this; {@code now} if nothing is pending
     */
    public record Status(int partition, long pending, long setAside, long since, long now) {

        public long ageMillis() {
            return Math.max(0, now - since);
        }

        /** Whether all that was written before an earlier status's {@code now} is in MySQL and published. */
        public boolean hasSynced(long moment) {
            return pending == 0 || since > moment;
        }
    }

    private final Scripts scripts;
    private final Keys keys;
    private final Script script;
    private final List<List<Integer>> calls;

    public Buckets(Scripts scripts, Keys keys) {
        this.scripts = scripts;
        this.keys = keys;
        this.script = scripts.load("status");
        this.calls = scripts.split(
                IntStream.range(0, keys.partitions().count()).boxed().toList(), p -> p, p -> 1);
    }

    /** Every partition's status, in order. */
    public List<Status> status() {
        return status(failure -> {
            throw failure;
        });
    }

    /** The status of the partitions that can be reached. */
    public List<Status> status(Consumer<RedisFailure> unreachable) {
        return Scripts.awaitEach(calls.stream().map(this::read).toList(), unreachable).stream()
                .flatMap(List::stream)
                .toList();
    }

    public Status status(int partition) {
        return Scripts.await(read(List.of(partition))).get(0);
    }

    private CompletableFuture<List<Status>> read(List<Integer> partitions) {
        List<Object> names = new ArrayList<>();
        for (int p : partitions) {
            names.addAll(List.of(keys.open(p), keys.sealed(p), keys.meta(p), keys.aside(p)));
        }
        return scripts.run(script, partitions.get(0), names, List.of()).thenApply(reply -> {
            Numbers numbers = new Numbers(reply);
            long now = numbers.next();
            List<Status> statuses = new ArrayList<>();
            for (int p : partitions) {
                statuses.add(new Status(p, numbers.next(), numbers.next(), numbers.next(), now));
            }
            return statuses;
        });
    }
}
