package dev.thumbs.blog.blogs;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.thumbs.blog.idempotency.IdempotencyKeys;
import dev.thumbs.blog.site.SiteSettings;
import dev.thumbs.blog.web.Cursors;
import dev.thumbs.blog.web.SharedAnswers;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.web.Page;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/blogs")
final class BlogController {

    private static final Cursors CURSORS = new Cursors("blogs");

    /** A blog that an instance with a slightly faster clock has just created is not from the future. */
    private static final Duration CLOCK_TOLERANCE = Duration.ofSeconds(10);

    /** A blog that was read may be sent back whole, so its read-only members are ignored. */
    @JsonIgnoreProperties({"id", "authorId", "authorName", "excerpt", "thumbCount", "createdAt"})
    record Body(
            @Nullable String title,
            @Nullable String content,
            @Nullable Long revision) {

        Text text() {
            return new Text(title, content).requireBoth();
        }
    }

    private final Blogs blogs;
    private final BlogMapper mapper;
    private final Trending trending;
    private final SharedAnswers answers;
    private final SiteSettings site;
    private final Clock clock;

    BlogController(
            Blogs blogs, BlogMapper mapper, Trending trending, SharedAnswers answers, SiteSettings site, Clock clock) {
        this.blogs = blogs;
        this.mapper = mapper;
        this.trending = trending;
        this.answers = answers;
        this.site = site;
        this.clock = clock;
    }

    @GetMapping
    ResponseEntity<byte[]> newest(
            @RequestParam @Nullable String authorId,
            @RequestParam @Nullable String limit,
            @RequestParam @Nullable String cursor) {
        int size = Page.limit(limit, Page.MAX_LIMIT);
        long[] after = CURSORS.read(cursor, Long.MAX_VALUE, 0);
        Long author = authorId == null ? null : Ids.parse("authorId", authorId);
        return answers.get(
                () -> Page.of(
                        newest(author, after, size + 1),
                        size,
                        blog -> CURSORS.write(blog.createdAt().toEpochMilli(), blog.id())),
                "blogs",
                Objects.requireNonNullElse(author, "anyone"),
                size,
                after[0],
                after[1]);
    }

    @GetMapping("/trending")
    ResponseEntity<byte[]> trending(@RequestParam @Nullable String limit, @RequestParam @Nullable String cursor) {
        int size = Page.limit(limit, Page.MAX_LIMIT);
        return answers.get(() -> trending.page(size, cursor), "trending", size, Objects.requireNonNullElse(cursor, ""));
    }

    @GetMapping("/{id}")
    ResponseEntity<byte[]> one(@PathVariable String id) {
        long blogId = Ids.parse("id", id);
        return answers.get(() -> blogs.read(blogId), "blog", blogId);
    }

    @PostMapping
    ResponseEntity<Blog> create(
            Caller caller, @RequestHeader(IdempotencyKeys.HEADER) @Nullable String key, @RequestBody Body body) {
        requireWriter(caller);
        Blog blog = blogs.create(caller.userId(), body.text(), key);
        return ResponseEntity.created(URI.create("/api/blogs/" + blog.id())).body(blog);
    }

    @PutMapping("/{id}")
    Blog edit(Caller caller, @PathVariable String id, @RequestBody Body body) {
        requireWriter(caller);
        return blogs.edit(caller, Ids.parse("id", id), body.text(), body.revision());
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(Caller caller, @PathVariable String id) {
        requireWriter(caller);
        blogs.delete(caller, Ids.parse("id", id));
    }

    /** A blog dated in the future stays out of the feed until then, or it would sit on top. Its author's list has it. */
    private List<Summary> newest(@Nullable Long authorId, long[] after, int limit) {
        return authorId == null
                ? mapper.newest(Math.min(after[0], clock.millis() + CLOCK_TOLERANCE.toMillis()), after[1], limit)
                : mapper.newestOf(authorId, after[0], after[1], limit);
    }

    private void requireWriter(Caller caller) {
        caller.requireUser();
        if (!site.publicPosting() && !caller.admin()) {
            throw new Problem(403, "posting_off", "This site keeps its posts in its own system.");
        }
    }
}
