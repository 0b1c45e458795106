package dev.thumbs.blog.blogs;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row to write, with its text checked. An update keeps the columns that are null here. */
@TableName("blog")
record BlogRow(
        @TableId(type = IdType.INPUT) Long id,
        long authorId,
        @Nullable String title,
        @Nullable String excerpt,
        @Nullable String content,
        @Nullable Instant createdAt) {

    static BlogRow of(long id, long authorId, Text text, @Nullable Instant createdAt) {
        return new BlogRow(id, authorId, text.title(), text.excerpt(), text.content(), createdAt);
    }

    /** Fills what a new row can't go without. */
    BlogRow orDefaults(Instant now) {
        return new BlogRow(
                id,
                authorId,
                Objects.requireNonNullElse(title, ""),
                Objects.requireNonNullElse(excerpt, ""),
                Objects.requireNonNullElse(content, ""),
                Objects.requireNonNullElse(createdAt, now));
    }
}
