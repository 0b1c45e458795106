package dev.thumbs.thumb.drops;

import dev.thumbs.common.drops.Claim;
import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.drops.DropApi.Decision;
import dev.thumbs.common.drops.DropLedger;
import dev.thumbs.common.drops.Stocks;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import java.util.List;
import java.util.Objects;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/**
 * A user's own claim. MySQL decides what becomes of it. If the sync has not stored it yet, the decision carries it
 * there, so nobody waits for the sync.
 */
@RestController
@RequestMapping("/api/drops/{id}/claims/me")
class MyClaimController {

    private static final Problem NO_CLAIM = new Problem(404, "claim_not_found", "You have no claim on this drop.");

    private final DropLedger ledger;
    private final Stocks stocks;
    private final StockLoads loads;

    MyClaimController(DropLedger ledger, Stocks stocks, StockLoads loads) {
        this.ledger = ledger;
        this.stocks = stocks;
        this.loads = loads;
    }

    @GetMapping
    ResponseEntity<Claim.View> read(Caller caller, @PathVariable String id) throws InterruptedException {
        Decision now = find(caller, id);
        return ResponseEntity.ok()
                .cacheControl(CacheControl.noStore())
                .body(now.claim().view(now.drop()));
    }

    @PostMapping("/confirm")
    Claim.View confirm(Caller caller, @PathVariable String id) throws InterruptedException {
        Decision decided = decide(find(caller, id), Claim.Status.CONFIRMED);
        if (decided.claim().status() != Claim.Status.CONFIRMED) {
            throw tooLate(decided.claim());
        }
        return decided.claim().view(decided.drop());
    }

    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void cancel(Caller caller, @PathVariable String id) throws InterruptedException {
        Claim decided = decide(find(caller, id), Claim.Status.CANCELLED).claim();
        if (decided.status() == Claim.Status.CONFIRMED) {
            throw tooLate(decided);
        }
    }

    private Decision find(Caller caller, String id) throws InterruptedException {
        long userId = caller.requireUser();
        Drop drop = ledger.drop(Ids.parse("The drop id", id));
        Claim.Key key = new Claim.Key(drop.id(), userId);
        Claim stored = ledger.stored(List.of(key)).get(key);
        if (stored == null && drop.calledOff()) {
            throw Drop.unknown(drop.id());
        }
        return new Decision(drop, stored != null ? stored : unsynced(key));
    }

    private Claim unsynced(Claim.Key key) throws InterruptedException {
        List<Long> user = List.of(key.userId());
        List<Stocks.Claimant> found = stocks.claimants(key.dropId(), user);
        // Only a claim is worth a load. Everyone who opens the post asks this.
        if (found.isEmpty() && loads.isUnsynced(key)) {
            loads.load(key.dropId(), StockLoads.FOR_A_REQUEST);
            found = stocks.claimants(key.dropId(), user);
            if (found.isEmpty()) {
                throw StockLoads.UNFINISHED;
            }
        }
        return found.stream()
                .filter(claimant -> claimant.claimedAt() != 0)
                .map(claimant -> Claim.held(key.dropId(), key.userId(), claimant.claimedAt()))
                .findAny()
                .orElseThrow(() -> NO_CLAIM);
    }

    private Decision decide(Decision before, Claim.Status wanted) throws InterruptedException {
        if (before.claim().status() != Claim.Status.HELD) {
            return before;
        }
        Decision after = ledger.decide(before.claim().with(wanted));
        // If Redis misses this, the expiry job tells it within a second.
        long untilOnOffer = stocks.merge(after.drop(), List.of(after.claim()))
                .exceptionally(unreachable -> 0L)
                .join();
        if (after.claim().status() == Claim.Status.CANCELLED) {
            SoldOut.awaitEnd(untilOnOffer);
        }
        return after;
    }

    private static Problem tooLate(Claim claim) {
        String status = Objects.requireNonNull(claim.status()).word();
        return new Problem(409, "claim_" + status, "The claim is " + status + ", and that is final.");
    }
}
