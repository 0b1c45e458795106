package dev.thumbs.blog.blogs;

import dev.thumbs.blog.web.TextId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A blog as readers see it. An author without an account has no name. Only edits raise the revision. */
record Blog(
        @TextId long id,
        @TextId long authorId,
        @Nullable String authorName,
        String title,
        String content,
        long thumbCount,
        Instant createdAt,
        long revision) {}
