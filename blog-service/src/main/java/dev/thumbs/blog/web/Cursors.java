package dev.thumbs.blog.web;

import dev.thumbs.common.model.Problem;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.Contract;

/**
 * One list's cursors: its name, then the numbers that say where to go on. They hold no secret and need no signature,
 * as any numbers are a valid place in the list.
 */
public record Cursors(String list) {

    private static final int RADIX = Character.MAX_RADIX;

    public String write(long... numbers) {
        return LongStream.of(numbers)
                .mapToObj(number -> Long.toString(number, RADIX))
                .collect(Collectors.joining("_", list + "_", ""));
    }

    /** The cursor's numbers, or {@code start} if there is no cursor. There must be as many as in {@code start}. */
    public long[] read(@Nullable String cursor, long... start) {
        return isAbsent(cursor) ? start : readBetween(cursor, start.length, start.length);
    }

    /** An empty cursor is what a template gives for the first page. */
    @Contract("null -> true")
    public static boolean isAbsent(@Nullable String cursor) {
        return cursor == null || cursor.isEmpty();
    }

    public long[] readBetween(String cursor, int fewest, int most) {
        String[] parts = cursor.split("_", most + 2);
        if (!parts[0].equals(list) || parts.length - 1 < fewest || parts.length - 1 > most) {
            throw invalid();
        }
        long[] numbers = new long[parts.length - 1];
        try {
            Arrays.setAll(numbers, i -> Long.parseLong(parts[i + 1], RADIX));
        } catch (NumberFormatException e) {
            throw invalid();
        }
        if (LongStream.of(numbers).anyMatch(number -> number < 0)) {
            throw invalid();
        }
        return numbers;
    }

    public static Problem invalid() {
        return Problem.badRequest("invalid_cursor", "cursor must be a nextCursor from this list.");
    }
}
