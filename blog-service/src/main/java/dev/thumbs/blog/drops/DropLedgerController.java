package dev.thumbs.blog.drops;

import dev.thumbs.blog.db.JsonRows;
import dev.thumbs.common.drops.Claim;
import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.drops.DropApi;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** What the other services ask about drops; {@link DropApi} describes each route. */
@RestController
final class DropLedgerController {

    private static final int DROPS_A_PAGE = 100;

    private final DropMapper drops;
    private final ClaimMapper rows;
    private final Claims claims;
    private final Clock clock;

    DropLedgerController(DropMapper drops, ClaimMapper rows, Claims claims, Clock clock) {
        this.drops = drops;
        this.rows = rows;
        this.claims = claims;
        this.clock = clock;
    }

    @PostMapping(DropApi.LOOKUPS)
    List<Drop> lookUp(@RequestBody List<Long> dropIds) {
        return dropIds.isEmpty() ? List.of() : drops.byIds(dropIds);
    }

    @PostMapping(DropApi.STORED)
    List<Claim> stored(@RequestBody List<Claim.Key> keys) {
        JsonRows wanted = new JsonRows();
        keys.forEach(key -> wanted.add(key.dropId(), key.userId()));
        return rows.byKeys(wanted.json());
    }

    @PostMapping(DropApi.CLAIMANTS)
    List<Claim> claimants(@RequestBody Claim.Key after) {
        return rows.after(after.dropId(), after.userId(), DropApi.PAGE);
    }

    @PostMapping(DropApi.THUMB_TIMES)
    List<Long> thumbTimes(@RequestBody List<DropApi.Thumb> thumbs) {
        JsonRows pairs = new JsonRows();
        thumbs.forEach(thumb -> pairs.add(thumb.userId(), thumb.blogId()));
        return rows.thumbTimes(pairs.json());
    }

    @PostMapping(DropApi.DECISIONS)
    DropApi.Decision decide(@RequestBody Claim claim) {
        return claims.decide(claim);
    }

    @PostMapping(DropApi.EXPIRIES)
    DropApi.Expiry expire(@RequestBody long after) {
        List<DropApi.Returned> returned = claims.takeBackDue();
        List<Long> due = returned.stream().map(DropApi.Returned::dropId).toList();
        List<Drop> page = drops.openWithReturns(clock.millis(), after, DROPS_A_PAGE);
        long last = page.size() < DROPS_A_PAGE ? 0 : page.get(page.size() - 1).id();
        return new DropApi.Expiry(
                returned,
                Stream.concat(lookUp(due).stream(), page.stream()).distinct().toList(),
                last);
    }

    @PostMapping(DropApi.PAGES)
    List<Drop> page(@RequestBody long after) {
        return drops.after(after, DROPS_A_PAGE);
    }

    @PostMapping(DropApi.RECOUNTS)
    DropApi.Recount recount(@RequestBody long dropId) {
        return drops.recount(dropId);
    }

    @PostMapping(DropApi.REPAIRS)
    void repair(@RequestBody long dropId) {
        claims.repair(dropId);
    }
}
