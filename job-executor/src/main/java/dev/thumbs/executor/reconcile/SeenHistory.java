package dev.thumbs.executor.reconcile;

import dev.thumbs.common.redis.Keys;
import dev.thumbs.common.redis.Numbers;
import dev.thumbs.common.redis.Script;
import dev.thumbs.common.redis.Scripts;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** How far MySQL's history had come when Redis's caches were last written. It is kept beside those caches. */
@Component
class SeenHistory {

    /**
     * What one partition has seen.
     *
     * @param chunks how many chunks MySQL had applied when the sync last settled one
     * @param rewind the id of a rewind that is yet to be recovered from, or 0
     */
    record Seen(int partition, long chunks, long pulse, long rewind) {}

    private final Scripts scripts;
    private final Keys keys;
    private final Script read;
    private final Script notePulse;
    private final Script beginRewind;
    private final Script endRewind;

    SeenHistory(Scripts scripts, Keys keys) {
        this.scripts = scripts;
        this.keys = keys;
        this.read = scripts.load("read-history");
        this.notePulse = scripts.load("note-pulse");
        this.beginRewind = scripts.load("begin-rewind");
        this.endRewind = scripts.load("end-rewind");
    }

    /** Leaves out the partitions whose node is away. They are looked at when it is back. */
    List<Seen> read() {
        List<Integer> all =
                IntStream.range(0, keys.partitions().count()).boxed().toList();
        List<CompletableFuture<List<Seen>>> calls =
                calls(all).stream().map(this::read).toList();
        return Scripts.awaitEach(calls, unreachable -> {}).stream()
                .flatMap(List::stream)
                .toList();
    }

    void notePulse(int partition, long pulse) {
        Scripts.await(run(notePulse, List.of(partition), List.of(pulse)));
    }

    void beginRewind(List<Seen> partitions) {
        long id = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
        for (List<Integer> call : calls(partitions.stream().map(Seen::partition).toList())) {
            Scripts.await(run(beginRewind, call, List.of(id)));
        }
    }

    void endRewind(Seen seen) {
        Scripts.await(run(endRewind, List.of(seen.partition()), List.of(seen.rewind())));
    }

    private CompletableFuture<List<Seen>> read(List<Integer> partitions) {
        return run(read, partitions, List.of()).thenApply(reply -> {
            Numbers numbers = new Numbers(reply);
            return partitions.stream()
                    .map(partition -> new Seen(partition, numbers.next(), numbers.next(), numbers.next()))
                    .toList();
        });
    }

    private List<List<Integer>> calls(List<Integer> partitions) {
        return scripts.split(partitions, partition -> partition, partition -> 1);
    }

    private CompletableFuture<List<Object>> run(Script script, List<Integer> partitions, List<Object> args) {
        return scripts.run(
                script,
                partitions.get(0),
                partitions.stream().<Object>map(keys::meta).toList(),
                args);
    }
}
