package dev.thumbs.common.web;

import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One page of a list. */
public record Page<T>(List<T> items, @Nullable String nextCursor) {

    public static final int MAX_LIMIT = 100;

    /** For the admins' routes that carry everything: the change feed and the export of thumbs. */
    public static final int MAX_BULK_LIMIT = 10_000;

    private static final int DEFAULT_LIMIT = 20;

    public static int limit(@Nullable String text, int max) {
        long limit = text == null ? DEFAULT_LIMIT : Ids.parseOrZero(text, 0, text.length());
        if (limit < 1 || limit > max) {
            throw Problem.badRequest("invalid_limit", "limit must be a whole number from 1 to " + max + ".");
        }
        return (int) limit;
    }

    /** Makes a page from up to {@code limit + 1} items. The extra one only shows that the list goes on. */
    public static <T> Page<T> of(List<T> items, int limit, Function<T, String> cursorAfter) {
        return items.size() <= limit
                ? new Page<>(items, null)
                : new Page<>(items.subList(0, limit), cursorAfter.apply(items.get(limit - 1)));
    }
}
