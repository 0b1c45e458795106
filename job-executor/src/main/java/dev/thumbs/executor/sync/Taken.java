package dev.thumbs.executor.sync;

import dev.thumbs.common.api.Chunk;
import dev.thumbs.common.drops.Claim;
import dev.thumbs.common.redis.BucketEntry;
import java.util.List;
import java.util.Map;

/**
 * The head of a partition's sealed bucket.
 *
 * @param fence the partition's fence, learned before the bucket was read
 * @param renewed positions of the entries that replaced an unthumb
 * @param unreadable members that are no entry, with their scores
 */
public record Taken(
        int partition,
        long fence,
        String bucketId,
        long bucketSize,
        List<BucketEntry> entries,
        List<Integer> renewed,
        List<Claim> claims,
        Map<String, String> unreadable) {

    int length() {
        return entries.size() + claims.size() + unreadable.size();
    }

    public Chunk chunk() {
        int size = entries.size();
        Chunk chunk = new Chunk(
                partition,
                fence,
                new long[size],
                new long[size],
                new boolean[size],
                new long[size],
                renewed.stream().mapToInt(position -> position).toArray(),
                claims);
        for (int i = 0; i < size; i++) {
            BucketEntry entry = entries.get(i);
            chunk.userIds()[i] = entry.userId();
            chunk.blogIds()[i] = entry.blogId();
            chunk.thumbed()[i] = entry.thumbed();
            chunk.times()[i] = entry.at();
        }
        return chunk;
    }
}
