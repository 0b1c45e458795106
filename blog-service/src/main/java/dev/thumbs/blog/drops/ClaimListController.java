package dev.thumbs.blog.drops;

import dev.thumbs.blog.accounts.Accounts;
import dev.thumbs.blog.web.Cursors;
import dev.thumbs.common.drops.Claim;
import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.web.Page;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The author's view of a drop's claims. It follows the sync by a moment. */
@RestController
final class ClaimListController {

    private static final Cursors CURSORS = new Cursors("claims");
    private static final List<String> STATUSES =
            Stream.of(Claim.Status.values()).map(Claim.Status::word).toList();

    private final DropMapper drops;
    private final ClaimMapper claims;
    private final Accounts accounts;

    ClaimListController(DropMapper drops, ClaimMapper claims, Accounts accounts) {
        this.drops = drops;
        this.claims = claims;
        this.accounts = accounts;
    }

    /** A user who signs in through another site, or was erased, has no name. */
    record Item(
            String id,
            String userId,
            @Nullable String username,
            @Nullable String status,
            Instant claimedAt,
            Instant expiresAt) {

        static Item of(Claim.View claim, @Nullable String username) {
            return new Item(claim.id(), claim.userId(), username, claim.status(), claim.claimedAt(), claim.expiresAt());
        }
    }

    /** A page of claims, and totals that add up to the stock. */
    record ClaimPage(List<Item> items, @Nullable String nextCursor, long held, long confirmed, long remaining) {}

    @GetMapping("/api/drops/{id}/claims")
    ResponseEntity<ClaimPage> list(
            Caller caller,
            @PathVariable String id,
            @RequestParam @Nullable String status,
            @RequestParam @Nullable String limit,
            @RequestParam @Nullable String cursor) {
        caller.requireUser();
        long dropId = Ids.parse("id", id);
        int size = Page.limit(limit, Page.MAX_LIMIT);
        Drop drop = drops.byIds(List.of(dropId)).stream()
                .filter(found -> !found.withdrawn())
                .findAny()
                .orElseThrow(() -> Drop.unknown(dropId));
        Drops.requireAuthor(caller, drop.authorId());

        Page<Claim> page = status == null ? all(dropId, size, cursor) : only(parse(status), dropId, size, cursor);
        Map<Long, String> names =
                accounts.usernames(page.items().stream().map(Claim::userId).toList());
        List<Item> items = page.items().stream()
                .map(claim -> Item.of(claim.view(drop), names.get(claim.userId())))
                .toList();
        return ResponseEntity.ok()
                .cacheControl(CacheControl.noStore())
                .body(new ClaimPage(items, page.nextCursor(), drop.held(), drop.confirmed(), drop.remaining()));
    }

    private Page<Claim> all(long dropId, int size, @Nullable String cursor) {
        long after = CURSORS.read(cursor, 0)[0];
        return Page.of(claims.after(dropId, after, size + 1), size, claim -> CURSORS.write(claim.userId()));
    }

    private Page<Claim> only(Claim.Status status, long dropId, int size, @Nullable String cursor) {
        long[] after = CURSORS.read(cursor, 0, 0);
        return Page.of(
                claims.withStatus(dropId, status, after[0], after[1], size + 1),
                size,
                claim -> CURSORS.write(claim.claimedAt(), claim.userId()));
    }

    private static Claim.Status parse(String word) {
        return Stream.of(Claim.Status.values())
                .filter(status -> status.word().equals(word))
                .findAny()
                .orElseThrow(() -> Problem.badRequest(
                        "invalid_status", "status must be one of " + String.join(", ", STATUSES) + "."));
    }
}
