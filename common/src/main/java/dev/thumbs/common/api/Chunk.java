package dev.thumbs.common.api;

/**
 * Part of a partition's sealed bucket, oldest first, as parallel arrays. No pair occurs twice.
 *
 * @param fence the partition's fence, learned before these entries were read
 * @param times epoch milliseconds
 */
public record Chunk(int partition, long fence, long[] userIds, long[] blogIds, boolean[] thumbed, long[] times) {}
