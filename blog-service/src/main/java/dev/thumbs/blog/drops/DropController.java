package dev.thumbs.blog.drops;

import dev.thumbs.blog.idempotency.IdempotencyKeys;
import dev.thumbs.blog.web.Cursors;
import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.drops.DropRequest;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.web.Page;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Making and listing a blog's drops. What remains of each follows the sync by a moment. */
@RestController
final class DropController {

    private static final Cursors CURSORS = new Cursors("drops");

    private final Drops drops;
    private final DropMapper rows;
    private final Clock clock;

    DropController(Drops drops, DropMapper rows, Clock clock) {
        this.drops = drops;
        this.rows = rows;
        this.clock = clock;
    }

    @PostMapping("/api/blogs/{id}/drops")
    ResponseEntity<Drop.View> create(
            Caller caller,
            @PathVariable String id,
            @RequestHeader(IdempotencyKeys.HEADER) @Nullable String key,
            @RequestBody DropRequest request) {
        caller.requireUser();
        Drop.View created = drops.create(caller, Ids.parse("id", id), request, key);
        return ResponseEntity.created(URI.create("/api/drops/" + created.id())).body(created);
    }

    @GetMapping("/api/blogs/{id}/drops")
    ResponseEntity<Page<Drop.View>> list(
            Caller caller,
            @PathVariable String id,
            @RequestParam @Nullable String limit,
            @RequestParam @Nullable String cursor) {
        long blogId = Ids.parse("id", id);
        int size = Page.limit(limit, Page.MAX_LIMIT);
        long before = CURSORS.read(cursor, Long.MAX_VALUE)[0];
        boolean isAuthor = Drops.isAuthor(caller, rows.authorOf(blogId).orElseThrow(() -> Problem.unknownBlog(blogId)));
        List<Drop.View> found = rows.ofBlog(blogId, caller.userId(), isAuthor, before, size + 1).stream()
                .map(drop -> view(drop, isAuthor))
                .toList();
        return ResponseEntity.ok()
                .cacheControl(CacheControl.noStore())
                .body(Page.of(found, size, drop -> CURSORS.write(Long.parseLong(drop.id()))));
    }

    private Drop.View view(Drop drop, boolean isAuthor) {
        long now = clock.millis();
        return isAuthor ? drop.authorsView(drop.remaining(), now) : drop.view(drop.remaining(), now);
    }
}
