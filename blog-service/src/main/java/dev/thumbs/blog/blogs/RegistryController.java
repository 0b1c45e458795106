package dev.thumbs.blog.blogs;

import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/admin/blogs")
final class RegistryController {

    private static final int MAX_POSTS = 1000;

    record Outcome(
            @Nullable String id,
            String outcome,
            @Nullable String code,
            @Nullable String detail) {

        static Outcome of(@Nullable String id, Registry.Result result) {
            Problem refusal = result.refusal();
            return refusal == null
                    ? new Outcome(id, result.created() ? "created" : "updated", null, null)
                    : new Outcome(id, "rejected", refusal.code(), refusal.getMessage());
        }
    }

    record Outcomes(List<Outcome> items) {}

    private final Registry registry;
    private final Blogs blogs;

    RegistryController(Registry registry, Blogs blogs) {
        this.registry = registry;
        this.blogs = blogs;
    }

    @PutMapping("/{id}")
    ResponseEntity<Blog> one(Caller admin, @PathVariable String id, @RequestBody Registry.Post post) {
        BlogRow row = post.toRow(Ids.parse("id", id));
        Registry.Result result = registry.register(admin, List.of(row)).get(0);
        if (result.refusal() != null) {
            throw result.refusal();
        }
        return ResponseEntity.status(result.created() ? HttpStatus.CREATED : HttpStatus.OK)
                .body(blogs.read(row.id()));
    }

    /** A bad post is rejected alone. */
    @PostMapping
    Outcomes many(Caller admin, @RequestBody List<Registry.Post> posts) {
        if (posts.size() > MAX_POSTS) {
            throw Problem.badRequest("too_many_items", "Send at most " + MAX_POSTS + " posts at a time.");
        }
        if (posts.contains(null)) {
            throw Problem.badRequest("malformed_json", "Each item must be an object.");
        }
        List<BlogRow> rows = new ArrayList<>();
        Map<Integer, Registry.Result> invalid = new HashMap<>();
        for (int i = 0; i < posts.size(); i++) {
            try {
                rows.add(posts.get(i).toRow(Ids.parse("id", posts.get(i).id())));
            } catch (Problem problem) {
                invalid.put(i, new Registry.Result(false, problem));
            }
        }
        Iterator<Registry.Result> stored = registry.register(admin, rows).iterator();
        List<Outcome> outcomes = new ArrayList<>();
        for (int i = 0; i < posts.size(); i++) {
            outcomes.add(Outcome.of(posts.get(i).id(), Objects.requireNonNullElseGet(invalid.get(i), stored::next)));
        }
        return new Outcomes(outcomes);
    }
}
