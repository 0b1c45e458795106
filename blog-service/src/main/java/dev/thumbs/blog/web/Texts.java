package dev.thumbs.blog.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thumbs.common.model.Problem;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.Contract;

/** The rules for text that users write. Lengths are in code points, as MySQL counts them. */
public final class Texts {

    /**
     * A character that leaves a mark by itself: no space, control, format character or combining mark, and none of the
     * Hangul fillers, blank symbols and reserved code points that are drawn as nothing.
     */
    private static final Pattern VISIBLE = Pattern.compile("[^\\p{Z}\\p{Cc}\\p{Cf}\\p{M}"
            + "\\x{115F}\\x{1160}\\x{3164}\\x{FFA0}\\x{2800}\\x{FFFC}\\x{1D159}"
            + "\\x{180F}\\x{2065}\\x{FFF0}-\\x{FFF8}\\x{E0000}-\\x{E0FFF}]");

    private Texts() {}

    /** Refuses a text that is missing, or that a reader would see as empty. */
    @Contract("_, null -> fail")
    public static void requireVisible(String field, @Nullable String text) {
        if (text == null || !VISIBLE.matcher(text).find()) {
            throw invalid(field, "is required, and must have a visible character.");
        }
    }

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
