package dev.thumbs.common.api;

import dev.thumbs.common.drops.Claim;
import java.util.List;

/**
 * Part of a partition's sealed bucket, oldest first, as parallel arrays. No pair occurs twice.
 *
 * @param fence the partition's fence, learned before these entries were read
 * @param times epoch milliseconds
 * @param renewed positions of the thumbs that were taken back and given again, whose rows get the new time
 * @param claims the claims on drops that lay among those entries
 */
public record Chunk(
        int partition,
        long fence,
        long[] userIds,
        long[] blogIds,
        boolean[] thumbed,
        long[] times,
        int[] renewed,
        List<Claim> claims) {}
