package dev.thumbs.executor.sync;

import dev.thumbs.common.api.Applied;
import dev.thumbs.common.api.Fence;
import dev.thumbs.common.drops.Claim;
import dev.thumbs.common.redis.BucketEntry;
import dev.thumbs.common.redis.Keys;
import dev.thumbs.common.redis.Script;
import dev.thumbs.common.redis.Scripts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** The sync's two scripts: one takes a chunk from a partition's sealed bucket, the other settles it. */
@Component
public class SealedBuckets {

    private final Scripts scripts;
    private final Keys keys;
    private final Script take;
    private final Script settle;

    public SealedBuckets(Scripts scripts, Keys keys) {
        this.scripts = scripts;
        this.keys = keys;
        this.take = scripts.loadDurable("take");
        // A settlement that a failover undoes is simply made again.
        this.settle = scripts.load("settle");
    }

    /** Steps 2 and 3. The fence must have been learned before this call. Empty if nothing waits. */
    public CompletableFuture<Optional<Taken>> take(int partition, long fence, int most) {
        List<Object> names = List.of(
                keys.open(partition),
                keys.sealed(partition),
                keys.meta(partition),
                keys.openRenewed(partition),
                keys.sealedRenewed(partition));
        return scripts.run(take, partition, names, List.of(UUID.randomUUID().toString(), most, Fence.chunks(fence)))
                .thenApply(reply -> reply.isEmpty() ? Optional.empty() : Optional.of(read(partition, fence, reply)));
    }

    private Taken read(int partition, long fence, List<Object> reply) {
        List<?> head = (List<?>) reply.get(2);
        List<BucketEntry> entries = new ArrayList<>(head.size() / 2);
        Set<Object> renewedMembers = new HashSet<>((List<?>) reply.get(3));
        List<Integer> renewed = new ArrayList<>();
        List<Claim> claims = new ArrayList<>();
        Map<String, String> unreadable = new HashMap<>();
        for (int i = 0; i < head.size(); i += 2) {
            String member = (String) head.get(i);
            String score = (String) head.get(i + 1);
            BucketEntry.parse(member, score)
                    // Another partition's user can only be corruption, and this partition's fence doesn't guard it.
                    .filter(entry -> keys.partitions().of(entry.userId()) == partition)
                    .ifPresentOrElse(
                            entry -> {
                                if (entry.thumbed() && renewedMembers.contains(member)) {
                                    renewed.add(entries.size());
                                }
                                entries.add(entry);
                            },
                            () -> Claim.parse(member, score)
                                    .ifPresentOrElse(claims::add, () -> unreadable.put(member, score)));
        }
        return new Taken(
                partition, fence, (String) reply.get(0), (Long) reply.get(1), entries, renewed, claims, unreadable);
    }

    /**
     * Step 6. False if the chunk was no longer the head of its bucket.
     *
     * @param versions the count version of each of the chunk's blogs
     * @param unpublished the blogs whose new counts Redis lacks. A quiet entry of theirs creates its user's record too,
     *     as only the record's stamp shows that the cached count is older
     */
    public CompletableFuture<Boolean> settle(
            Taken taken, Applied.Result result, Map<Long, Long> versions, Set<Long> unpublished) {
        int partition = taken.partition();
        List<Object> names = new ArrayList<>(List.of(
                keys.sealed(partition),
                keys.meta(partition),
                keys.aside(partition),
                keys.acted(partition),
                keys.sealedRenewed(partition)));
        List<Object> args = new ArrayList<>(
                List.of(taken.bucketId(), taken.bucketSize(), taken.length(), Fence.chunks(result.fence())));
        boolean[] dropped = new boolean[taken.entries().size()];
        Arrays.stream(result.dropped()).forEach(position -> dropped[position] = true);
        for (int i = 0; i < dropped.length; i++) {
            BucketEntry entry = taken.entries().get(i);
            long value = 2 * versions.getOrDefault(entry.blogId(), 0L) + (entry.thumbed() ? 1 : 0);
            names.add(keys.record(entry.userId()));
            args.add(entry.blogId());
            args.add(dropped[i] ? "" : Long.toString(value));
            args.add(entry.quiet() && !unpublished.contains(entry.blogId()) ? "1" : "0");
        }
        taken.unreadable().forEach((member, score) -> args.addAll(List.of(member, score)));
        return scripts.run(settle, partition, names, args)
                .thenApply(reply -> reply.get(0).equals("1"));
    }
}
