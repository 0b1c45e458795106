package dev.thumbs.blog.lists;

import dev.thumbs.blog.web.Cursors;
import dev.thumbs.blog.web.TextId;
import dev.thumbs.common.web.Page;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/admin/export")
final class ExportController {

    private static final Cursors BLOGS = new Cursors("allblogs");
    private static final Cursors THUMBS = new Cursors("allthumbs");
    private static final int MAX_BLOGS = 1000;
    private static final int PAGE_BYTES = 4 << 20;

    record Thumb(@TextId long userId, @TextId long blogId, Instant thumbedAt) {}

    private final ExportMapper mapper;

    ExportController(ExportMapper mapper) {
        this.mapper = mapper;
    }

    /** A page of long blogs ends early, to bound its memory. */
    @GetMapping("/blogs")
    Page<ExportMapper.Post> blogs(@RequestParam @Nullable String limit, @RequestParam @Nullable String cursor) {
        int size = Page.limit(limit, MAX_BLOGS);
        long after = BLOGS.read(cursor, 0)[0];
        List<long[]> sizes = mapper.blogSizes(after, size);
        long bytes = 0;
        for (int i = 0; i < sizes.size(); i++) {
            bytes += sizes.get(i)[1];
            if (bytes > PAGE_BYTES) {
                size = i + 1;
                break;
            }
        }
        return Page.of(mapper.blogs(after, size + 1), size, post -> BLOGS.write(post.id()));
    }

    @GetMapping("/thumbs")
    Page<Thumb> thumbs(@RequestParam @Nullable String limit, @RequestParam @Nullable String cursor) {
        int size = Page.limit(limit, Page.MAX_BULK_LIMIT);
        long[] after = THUMBS.read(cursor, 0, 0);
        List<Thumb> thumbs = mapper.thumbs(after[0], after[1], size + 1).stream()
                .map(row -> new Thumb(row[0], row[1], Instant.ofEpochMilli(row[2])))
                .toList();
        return Page.of(thumbs, size, thumb -> THUMBS.write(thumb.userId(), thumb.blogId()));
    }
}
