package dev.thumbs.executor.reconcile;

import dev.thumbs.common.model.Ids;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * What a user record says; {@code lua/record.lua} has the format.
 *
 * @param floor a blog above this id that has no entry is not thumbed
 */
record UserRecord(long floor, Map<Long, Boolean> thumbed) {

    /** Reads a hash's fields and values, alternating; empty if they are not a record. */
    static Optional<UserRecord> parse(List<?> hash) {
        long floor = Long.MAX_VALUE;
        Map<Long, Boolean> thumbed = new HashMap<>();
        try {
            for (int i = 0; i < hash.size(); i += 2) {
                String field = (String) hash.get(i);
                String value = (String) hash.get(i + 1);
                long blogId = Ids.parseOrZero(field, 0, field.length());
                if (blogId != 0 && !value.startsWith("-")) {
                    thumbed.put(blogId, Long.parseLong(value) % 2 == 1);
                } else if (!field.equals("m")) {
                    return Optional.empty();
                } else if (!value.contains("?")) {
                    floor = Long.parseLong(value);
                }
            }
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
        return Optional.of(new UserRecord(floor, thumbed));
    }

    /**
     * The blogs on which the record may be wrong, given the user's highest thumbed ids at about the same time.
     *
     * @param all whether those are all of the user's rows
     */
    long[] doubts(long[] rows, boolean all) {
        Set<Long> stored = Arrays.stream(rows).boxed().collect(Collectors.toSet());
        long lowestKnown = all ? 0 : rows[rows.length - 1];
        LongStream missing = Arrays.stream(rows).filter(blog -> blog > floor && !thumbed.containsKey(blog));
        LongStream differing = thumbed.entrySet().stream()
                .filter(entry -> entry.getKey() < lowestKnown || entry.getValue() != stored.contains(entry.getKey()))
                .mapToLong(Map.Entry::getKey);
        return LongStream.concat(missing, differing).toArray();
    }
}
