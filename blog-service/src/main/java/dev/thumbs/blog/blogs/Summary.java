package dev.thumbs.blog.blogs;

import dev.thumbs.blog.web.TextId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A blog in a list. */
record Summary(
        @TextId long id,
        @TextId long authorId,
        @Nullable String authorName,
        String title,
        String excerpt,
        long thumbCount,
        Instant createdAt) {}
