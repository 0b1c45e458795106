package dev.thumbs.thumb.drops;

import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.drops.DropEdit;
import dev.thumbs.common.drops.DropLedger;
import dev.thumbs.common.drops.DropRequest;
import dev.thumbs.common.drops.Stocks;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.redis.Scripts;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Corrects a drop or calls it off. blog-service decides; this adds what only Redis knows, and tells Redis. */
@RestController
@RequestMapping("/api/drops/{id}")
class DropEditController {

    private final DropLedger ledger;
    private final Stocks stocks;
    private final StockLoads loads;
    private final Clock clock;

    DropEditController(DropLedger ledger, Stocks stocks, StockLoads loads, Clock clock) {
        this.ledger = ledger;
        this.stocks = stocks;
        this.loads = loads;
        this.clock = clock;
    }

    @PatchMapping
    Drop.View edit(Caller caller, @PathVariable String id, @RequestBody DropRequest changes)
            throws InterruptedException {
        caller.requireUser();
        DropEdit edit = new DropEdit(caller, Ids.parse("The drop id", id), changes, null);
        Drop drop = published(ledger.edit(edit));
        if (drop.pendingStock() != null) {
            drop = published(ledger.edit(edit.with(count(drop))));
        }
        long remaining = stocks.read(drop.id())
                .exceptionally(unreachable -> Optional.empty())
                .join()
                .map(Stocks.Stock::onOffer)
                .orElse(drop.remaining());
        return drop.authorsView(remaining, clock.millis());
    }

    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void callOff(Caller caller, @PathVariable String id) throws InterruptedException {
        caller.requireUser();
        published(ledger.callOff(new DropEdit.CallOff(caller, Ids.parse("The drop id", id))));
    }

    /** From this count on, Redis grants a unit only while fewer than the pending stock are taken. */
    private DropEdit.Count count(Drop drop) throws InterruptedException {
        loads.load(drop.id(), StockLoads.FOR_A_REQUEST);
        long claimants = Scripts.await(stocks.publish(drop)).orElseThrow(() -> StockLoads.UNFINISHED);
        return new DropEdit.Count(drop.revision(), claimants);
    }

    /** The change stands even if Redis misses this: the expiry job tells it within a second. */
    private Drop published(DropEdit.Result result) throws InterruptedException {
        Drop drop = result.drop();
        if (drop != null) {
            SoldOut.awaitEnd(stocks.publish(drop)
                    .thenCompose(claimants -> stocks.merge(drop, List.of()))
                    .exceptionally(unreachable -> 0L)
                    .join());
        }
        return result.orElseThrow();
    }
}
