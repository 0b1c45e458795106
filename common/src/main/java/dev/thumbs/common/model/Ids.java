package dev.thumbs.common.model;

import org.jspecify.annotations.Nullable;

/** Ids are positive 64-bit integers with one spelling: ASCII digits, no sign, no leading zero. */
public final class Ids {

    private Ids() {}

    /** Reads an id, or throws a 400 {@link Problem} that names the field. */
    public static long parse(String field, @Nullable String text) {
        long id = text == null ? 0 : parseOrZero(text, 0, text.length());
        if (id == 0) {
            throw Problem.badRequest("invalid_id", field + " must be a whole number from 1 to " + Long.MAX_VALUE + ".");
        }
        return id;
    }

    /** Reads the id in {@code text[from, to)}; 0 if there is none. */
    public static long parseOrZero(String text, int from, int to) {
        if (to <= from || to - from > 19 || text.charAt(from) == '0') {
            return 0;
        }
        long id = 0;
        for (int i = from; i < to; i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return 0;
            }
            id = id * 10 + digit;
        }
        return Math.max(id, 0); // Nineteen digits can overflow only into the sign bit.
    }
}
