package dev.thumbs.deploy.transfer;

import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Either {@code --blogs FILE} or {@code --thumbs FILE}. */
final class Choice {

    @Option(names = "--blogs", paramLabel = "FILE", description = "CSV: id,author_id,title,content,created_at")
    private @Nullable Path blogs;

    @Option(names = "--thumbs", paramLabel = "FILE", description = "CSV: user_id,blog_id,thumbed_at")
    private @Nullable Path thumbs;

    Kind kind() {
        return blogs != null ? Kind.BLOGS : Kind.THUMBS;
    }

    Path file() {
        return blogs != null ? blogs : Objects.requireNonNull(thumbs);
    }
}
