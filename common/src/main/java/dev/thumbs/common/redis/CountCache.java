package dev.thumbs.common.redis;

import dev.thumbs.common.api.BlogCount;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Blogs' counts in Redis. An entry yields only to a newer version, and reads never extend its life. */
public final class CountCache {

    private static final long LIFE_MILLIS = 30_000;

    private final Scripts scripts;
    private final Keys keys;
    private final Script read;
    private final Script publish;

    public CountCache(Scripts scripts, Keys keys) {
        this.scripts = scripts;
        this.keys = keys;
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
        return scripts.run(read, keys.partitions().of(blogIds.get(0)), names, List.of())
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
     * @param readAt epoch milliseconds from before MySQL was read. An entry's life runs from then, so a caller that was
     *     paused can't bring back a count whose successor has expired
     */
    public CompletableFuture<Void> publish(List<BlogCount> counts, long readAt) {
        String expiry = Long.toString(readAt + LIFE_MILLIS);
        List<BlogCount> known =
                counts.stream().filter(count -> count.version() > 0).toList();
        return scripts.runEach(publish, known, this::partitionOf, count -> 1, (count, names, args) -> {
            names.add(keys.count(count.blogId()));
            if (args.isEmpty()) {
                args.add(expiry);
            }
            args.add(count.count() + "," + count.version());
        });
    }

    private int partitionOf(BlogCount count) {
        return keys.partitions().of(count.blogId());
    }
}
