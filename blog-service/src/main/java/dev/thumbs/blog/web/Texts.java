package dev.thumbs.blog.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thumbs.common.model.Problem;
import org.jspecify.annotations.Nullable;

/** The rules for text that users write. Lengths are in code points, as MySQL counts them. */
public final class Texts {

    private Texts() {}

    public static void check(String field, @Nullable String text, int max) {
        if (text == null) {
            return;
        }
        if (length(text) > max) {
            throw invalid(field, "may have at most " + max + " characters.");
        }
        // Half of a surrogate pair would be stored as a question mark.
        if (text.indexOf(0) >= 0 || !UTF_8.newEncoder().canEncode(text)) {
            throw invalid(field, "must be valid Unicode text without NUL.");
        }
    }

    public static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    public static Problem invalid(String field, String why) {
        return Problem.badRequest("invalid_" + field, field + " " + why);
    }
}
