package dev.thumbs.blog.blogs;

import dev.thumbs.blog.site.SiteSettings;
import dev.thumbs.blog.web.Cursors;
import dev.thumbs.blog.web.SharedAnswers;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.web.Page;
import java.net.URI;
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
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/blogs")
final class BlogController {

    private static final Cursors CURSORS = new Cursors("blogs");

    private final Blogs blogs;
    private final BlogMapper mapper;
    private final Trending trending;
    private final SharedAnswers answers;
    private final SiteSettings site;

    BlogController(Blogs blogs, BlogMapper mapper, Trending trending, SharedAnswers answers, SiteSettings site) {
        this.blogs = blogs;
        this.mapper = mapper;
        this.trending = trending;
        this.answers = answers;
        this.site = site;
    }

    @GetMapping
    ResponseEntity<byte[]> newest(@RequestParam @Nullable String limit, @RequestParam @Nullable String cursor) {
        int size = Page.limit(limit, Page.MAX_LIMIT);
        long[] after = CURSORS.read(cursor, Long.MAX_VALUE, 0);
        return answers.get(
                () -> Page.of(
                        mapper.newest(after[0], after[1], size + 1),
                        size,
                        blog -> CURSORS.write(blog.createdAt().toEpochMilli(), blog.id())),
                "blogs",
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
    ResponseEntity<Blog> create(Caller caller, @RequestBody Text text) {
        requireWriter(caller);
        Blog blog = blogs.create(caller.userId(), text.requireBoth());
        return ResponseEntity.created(URI.create("/api/blogs/" + blog.id())).body(blog);
    }

    @PutMapping("/{id}")
    Blog edit(Caller caller, @PathVariable String id, @RequestBody Text text) {
        requireWriter(caller);
        return blogs.edit(caller, Ids.parse("id", id), text.requireBoth());
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(Caller caller, @PathVariable String id) {
        requireWriter(caller);
        blogs.delete(caller, Ids.parse("id", id));
    }

    private void requireWriter(Caller caller) {
        caller.requireUser();
        if (!site.publicPosting() && !caller.admin()) {
            throw new Problem(403, "posting_off", "This site keeps its posts in its own system.");
        }
    }
}
