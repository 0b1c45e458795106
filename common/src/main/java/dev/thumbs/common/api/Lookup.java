package dev.thumbs.common.api;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the caches lack. Counts and rows come from one snapshot of MySQL.
 *
 * @param userIds with {@code blogIds}, the pairs to look up; user 0 asks for the count alone. Pairs may repeat
 * @param loadUserIds users whose thumbed blog ids are wanted
 * @param loadLimit at most this many for each of those users
 */
public record Lookup(long[] userIds, long[] blogIds, long[] loadUserIds, int loadLimit) {

    public static Lookup ofCounts(long[] blogIds) {
        return new Lookup(new long[blogIds.length], blogIds, new long[0], 0);
    }

    /**
     * The answer to a lookup.
     *
     * @param counts one for each distinct blog id, unknown ones included
     * @param rows for each pair, whether it has a thumb row
     * @param loads for each load user, the highest blog ids that have a row, in descending order
     */
    public record Result(List<BlogCount> counts, boolean[] rows, List<long[]> loads) {

        /** The blogs that were deleted or never existed. */
        public Set<Long> gone() {
            return counts.stream()
                    .filter(count -> count.count() == BlogCount.GONE)
                    .map(BlogCount::blogId)
                    .collect(Collectors.toSet());
        }
    }
}
