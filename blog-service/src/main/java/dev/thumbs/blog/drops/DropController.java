package dev.thumbs.blog.drops;

import dev.thumbs.blog.adminlog.AdminLog;
import dev.thumbs.blog.db.NewIds;
import dev.thumbs.blog.db.Transactions;
import dev.thumbs.blog.web.Cursors;
import dev.thumbs.common.api.AdminAction;
import dev.thumbs.common.drops.Claim;
import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.web.Page;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** Making and listing drops, and the author's view of the claims. All of it follows the sync by a moment. */
@RestController
final class DropController {

    private static final Cursors DROPS = new Cursors("drops");
    private static final Cursors CLAIMS = new Cursors("claims");

    private final DropMapper drops;
    private final ClaimMapper claims;
    private final NewIds ids;
    private final AdminLog log;
    private final Transactions transactions;
    private final Clock clock;

    DropController(
            DropMapper drops, ClaimMapper claims, NewIds ids, AdminLog log, Transactions transactions, Clock clock) {
        this.drops = drops;
        this.claims = claims;
        this.ids = ids;
        this.log = log;
        this.transactions = transactions;
        this.clock = clock;
    }

    /** A page of claims, and totals that add up to the stock. */
    record ClaimPage(List<Claim.View> items, @Nullable String nextCursor, long held, long confirmed, long remaining) {}

    @PostMapping("/api/blogs/{id}/drops")
    ResponseEntity<Drop.View> create(Caller caller, @PathVariable String id, @RequestBody JsonNode body) {
        caller.requireUser();
        long blogId = Ids.parse("id", id);
        Terms terms = Terms.read(body, clock.instant());
        Drop created = transactions.call(() -> {
            Drop drop = terms.toDrop(ids.next(), blogId);
            requireAuthor(caller, blogId, drops.holdAuthorOf(blogId));
            drops.create(drop, drops.restrictionsVersion());
            log.add(caller, AdminAction.Kind.CREATE_DROP, blogId, "drop " + drop.id());
            return drop;
        });
        return ResponseEntity.created(URI.create("/api/drops/" + created.id())).body(view(created));
    }

    @GetMapping("/api/blogs/{id}/drops")
    ResponseEntity<Page<Drop.View>> list(
            @PathVariable String id, @RequestParam @Nullable String limit, @RequestParam @Nullable String cursor) {
        long blogId = Ids.parse("id", id);
        int size = Page.limit(limit, Page.MAX_LIMIT);
        long before = DROPS.read(cursor, Long.MAX_VALUE)[0];
        if (drops.authorOf(blogId).isEmpty()) {
            throw Problem.unknownBlog(blogId);
        }
        List<Drop.View> found =
                drops.ofBlog(blogId, before, size + 1).stream().map(this::view).toList();
        return uncached(Page.of(found, size, drop -> DROPS.write(Long.parseLong(drop.id()))));
    }

    @GetMapping("/api/drops/{id}/claims")
    ResponseEntity<ClaimPage> claims(
            Caller caller,
            @PathVariable String id,
            @RequestParam @Nullable String limit,
            @RequestParam @Nullable String cursor) {
        caller.requireUser();
        long dropId = Ids.parse("id", id);
        int size = Page.limit(limit, Page.MAX_LIMIT);
        long after = CLAIMS.read(cursor, 0)[0];
        Drop drop = drops.byIds(List.of(dropId)).stream()
                .filter(found -> !found.withdrawn())
                .findAny()
                .orElseThrow(() -> Drop.unknown(dropId));
        requireAuthor(caller, drop.blogId(), drops.authorOf(drop.blogId()));
        Page<Claim> page = Page.of(claims.after(dropId, after, size + 1), size, claim -> CLAIMS.write(claim.userId()));
        List<Claim.View> items =
                page.items().stream().map(claim -> claim.view(drop)).toList();
        return uncached(new ClaimPage(items, page.nextCursor(), drop.held(), drop.confirmed(), drop.remaining()));
    }

    private static void requireAuthor(Caller caller, long blogId, Optional<Long> author) {
        if (author.orElseThrow(() -> Problem.unknownBlog(blogId)) != caller.userId() && !caller.admin()) {
            throw new Problem(403, "not_author", "Only the blog's author or an admin may do this.");
        }
    }

    private Drop.View view(Drop drop) {
        return drop.view(drop.remaining(), clock.millis());
    }

    private static <T> ResponseEntity<T> uncached(T body) {
        return ResponseEntity.ok().cacheControl(CacheControl.noStore()).body(body);
    }
}
