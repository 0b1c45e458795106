package dev.thumbs.common.redis;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** How much is waiting for the sync, and since when. */
public final class Buckets {

    /**
     * One partition's backlog. Times are epoch milliseconds by Redis's clock.
     *
     * @param since no pending entry was written before this; {@code now} if nothing is pending
     * @param lastSynced the number of the last bucket that is wholly in MySQL. Buckets are numbered as they are sealed
     * @param lastBegun the number of the newest bucket that has or had entries
     */
    public record Status(
            int partition, long pending, long setAside, long since, long now, long lastSynced, long lastBegun) {

        /** A bucket that was begun while the clock was ahead counts as overdue, not as new for days. */
        public long ageMillis() {
            return Math.abs(now - since);
        }

        /** Whether all that was written before an earlier status, whose {@code lastBegun} is given, is in MySQL. */
        public boolean hasSynced(long bucket) {
            return pending == 0 || lastSynced >= bucket;
        }
    }

    private final Scripts scripts;
    private final Keys keys;
    private final Script script;
    private final PartitionGroups groups;

    public Buckets(Scripts scripts, Keys keys) {
        this.scripts = scripts;
        this.keys = keys;
        this.script = scripts.load("status");
        this.groups = new PartitionGroups(scripts, keys);
    }

    public List<Integer> partitions() {
        return groups.all.stream().flatMap(List::stream).toList();
    }

    /** Every partition's status, in order. */
    public List<Status> status() {
        return status(failure -> {
            throw failure;
        });
    }

    /** The status of the partitions that can be reached. */
    public List<Status> status(Consumer<RedisFailure> unreachable) {
        return Scripts.awaitEach(groups.all.stream().map(this::read).toList(), unreachable).stream()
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
        int first = partitions.get(0);
        return groups.impatient(first, scripts.run(script, first, names, List.of()))
                .thenApply(reply -> {
                    Numbers numbers = new Numbers(reply);
                    long now = numbers.next();
                    List<Status> statuses = new ArrayList<>();
                    for (int p : partitions) {
                        statuses.add(new Status(
                                p,
                                numbers.next(),
                                numbers.next(),
                                numbers.next(),
                                now,
                                numbers.next(),
                                numbers.next()));
                    }
                    return statuses;
                });
    }
}
