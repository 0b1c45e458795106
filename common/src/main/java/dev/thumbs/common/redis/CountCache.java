package dev.thumbs.common.redis;

import dev.thumbs.common.api.BlogCount;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Blogs' counts in Redis. An entry yields only to a newer version, and reads never extend its life. */
public final class CountCache {
    private static final long LIFE_MILLIS = 30_000;
    public static final Duration LIFE = Duration.ofMillis(LIFE_MILLIS);

    /** Counts that did not reach Redis. On a cluster, they are all of this partition. */
    public record Unpublished(int partition, List<BlogCount> counts, RedisFailure failure) {}

    private final Scripts scripts;
    private final Keys keys;
    private final RedisClock clock;
    private final PartitionGroups groups;
    private final Script read;
    private final Script publish;

    public CountCache(Scripts scripts, Keys keys, RedisClock clock) {
        this.scripts = scripts;
        this.keys = keys;
        this.clock = clock;
        this.groups = new PartitionGroups(scripts, keys);
        this.read = scripts.load("read-counts");
        this.publish = scripts.load("publish-counts");
    }

    /** The counts that are cached. Those on a node that is out of reach are left out, like any other miss. */
    public List<BlogCount> read(Collection<Long> blogIds, Consumer<RedisFailure> unreachable) {
        List<CompletableFuture<List<BlogCount>>> calls = new ArrayList<>();
        for (List<Long> call : scripts.split(List.copyOf(blogIds), keys.partitions()::of, id -> 1)) {
            calls.add(readOnce(call));
        }
        return Scripts.awaitEach(calls, unreachable).stream()
                .flatMap(List::stream)
                .toList();
    }

    private CompletableFuture<List<BlogCount>> readOnce(List<Long> blogIds) {
        List<Object> names = new ArrayList<>(blogIds.size());
        blogIds.forEach(id -> names.add(keys.count(id)));
        int partition = keys.partitions().of(blogIds.get(0));
        return groups.impatient(partition, scripts.run(read, partition, names, List.of(LIFE_MILLIS)))
                .thenApply(reply -> {
                    Numbers numbers = new Numbers(reply);
                    List<BlogCount> found = new ArrayList<>(blogIds.size());
                    for (long id : blogIds) {
                        BlogCount count = new BlogCount(id, numbers.next(), numbers.next());
                        if (count.version() > 0) {
                            found.add(count);
                        }
                    }
                    return found;
                });
    }

    /**
     * Stores counts. A blog that never existed is left out, as it may be registered at any moment.
     *
     * @param readAt this process's clock from before MySQL was read. An entry's life runs from then, so a caller that
     *     was paused can't bring back a count whose successor has expired
     */
    public CompletableFuture<Void> publish(List<BlogCount> counts, long readAt) {
        return CompletableFuture.allOf(
                calls(counts).stream().map(call -> publishOnce(call, readAt)).toArray(CompletableFuture<?>[]::new));
    }

    /** Like {@link #publish}, but waits, and answers what a master that is away did not get. */
    public List<Unpublished> publishWherePossible(List<BlogCount> counts, long readAt) {
        List<List<BlogCount>> calls = calls(counts);
        List<CompletableFuture<List<Object>>> replies =
                calls.stream().map(call -> publishOnce(call, readAt)).toList();
        List<Unpublished> left = new ArrayList<>();
        for (int i = 0; i < calls.size(); i++) {
            try {
                Scripts.await(replies.get(i));
            } catch (RedisFailure failure) {
                left.add(new Unpublished(partitionOf(calls.get(i).get(0)), calls.get(i), failure));
            }
        }
        return left;
    }

    private List<List<BlogCount>> calls(List<BlogCount> counts) {
        return scripts.split(
                counts.stream().filter(count -> count.version() > 0).toList(), this::partitionOf, count -> 1);
    }

    private CompletableFuture<List<Object>> publishOnce(List<BlogCount> counts, long readAt) {
        int partition = partitionOf(counts.get(0));
        long expiry = readAt + clock.of(partition).skewMillis() + LIFE_MILLIS;
        List<Object> names = new ArrayList<>(counts.size());
        List<Object> args = new ArrayList<>(List.of(expiry, LIFE_MILLIS));
        for (BlogCount count : counts) {
            names.add(keys.count(count.blogId()));
            args.add(count.count() + "," + count.version());
        }
        return groups.impatient(partition, scripts.run(publish, partition, names, args));
    }

    private int partitionOf(BlogCount count) {
        return keys.partitions().of(count.blogId());
    }
}
