package dev.thumbs.common.api;

import dev.thumbs.common.drops.Claim;
import java.util.List;

/**
 * Part of a partition's sealed bucket, oldest first, as parallel arrays. No pair occurs twice.
 *
 * @param fence the partition's fence, learned before these entries were read
 * @param times epoch milliseconds
 * @param claims the claims on drops that lay among those entries
 */
public record Chunk(
        int partition,
        long fence,
        long[] userIds,
        long[] blogIds,
        boolean[] thumbed,
        long[] times,
        List<Claim> claims) {}
