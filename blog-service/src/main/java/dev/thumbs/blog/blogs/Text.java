package dev.thumbs.blog.blogs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thumbs.common.model.Problem;
import org.jspecify.annotations.Nullable;

/** A blog's title and content, within their limits. Only a post of the site's own may lack either. */
record Text(@Nullable String title, @Nullable String content) {

    private static final int MAX_TITLE = 200;
    private static final int MAX_CONTENT = 50_000;
    private static final int EXCERPT = 200;

    Text {
        check("title", title, MAX_TITLE);
        check("content", content, MAX_CONTENT);
    }

    Text requireBoth() {
        if (title == null || title.isBlank()) {
            throw invalid("title", "is required.");
        }
        if (content == null) {
            throw invalid("content", "is required.");
        }
        return this;
    }

    @Nullable
    String excerpt() {
        if (content == null || length(content) <= EXCERPT) {
            return content;
        }
        return content.substring(0, content.offsetByCodePoints(0, EXCERPT)) + "…";
    }

    private static void check(String field, @Nullable String text, int max) {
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

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    private static Problem invalid(String field, String why) {
        return Problem.badRequest("invalid_" + field, field + " " + why);
    }
}
