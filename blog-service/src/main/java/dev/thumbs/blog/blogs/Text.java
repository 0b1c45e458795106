package dev.thumbs.blog.blogs;

import static dev.thumbs.blog.web.Texts.check;
import static dev.thumbs.blog.web.Texts.invalid;
import static dev.thumbs.blog.web.Texts.length;
import static dev.thumbs.blog.web.Texts.requireVisible;

import org.jspecify.annotations.Nullable;

/** A blog's title and content, within their limits. Only a post of the site's own may lack either. */
record Text(@Nullable String title, @Nullable String content) {

    private static final int MAX_TITLE = 200;
    private static final int MAX_CONTENT = 50_000;
    private static final int EXCERPT = 200;

    Text {
        check("title", title, MAX_TITLE);
        check("content", content, MAX_CONTENT);
        if (title != null && !title.isEmpty()) {
            requireVisible("title", title);
        }
    }

    Text requireBoth() {
        requireVisible("title", title);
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
}
