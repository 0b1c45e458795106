package dev.thumbs.common.api;

import java.util.List;

/**
 * What one transaction did with its chunks, each of another partition.
 *
 * @param chunks one for each chunk, in the order sent
 * @param counts one for each distinct blog of the accepted chunks, changed or not, unknown ones included
 */
public record Applied(List<Result> chunks, List<BlogCount> counts) {

    /**
     * One chunk's fate.
     *
     * @param accepted false if the fence had moved, and so nothing of this chunk was applied
     * @param fence the partition's fence now
     * @param changed how many rows were really inserted or deleted
     * @param dropped positions of entries that can never apply: the blog is gone, or an erased user thumbs
     */
    public record Result(boolean accepted, long fence, int changed, int[] dropped) {}
}
