package dev.thumbs.thumb.drops;

import dev.thumbs.common.drops.DropApi;
import dev.thumbs.common.drops.DropLedger;
import dev.thumbs.common.drops.Stocks;
import dev.thumbs.common.model.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** What remains of drops, for a batch of viewers: from Redis, or from MySQL where no sale is under way there. */
@RestController
class RemainingController {

    private final Stocks stocks;
    private final DropLedger ledger;

    RemainingController(Stocks stocks, DropLedger ledger) {
        this.stocks = stocks;
        this.ledger = ledger;
    }

    @PostMapping(DropApi.REMAINING)
    List<Long> remaining(@RequestBody List<Long> dropIds) {
        Map<Long, CompletableFuture<Optional<Long>>> reads = new HashMap<>();
        dropIds.forEach(id -> reads.computeIfAbsent(id, this::onOffer));
        Map<Long, Long> remaining = new HashMap<>();
        reads.forEach((id, read) -> read.join().ifPresent(units -> remaining.put(id, units)));
        List<Long> unloaded =
                reads.keySet().stream().filter(id -> !remaining.containsKey(id)).toList();
        try {
            if (!unloaded.isEmpty()) {
                ledger.drops(unloaded).forEach(drop -> remaining.put(drop.id(), drop.remaining()));
            }
        } catch (Problem away) {
            unloaded.forEach(id -> remaining.put(id, DropApi.UNKNOWN));
        }
        return dropIds.stream()
                .map(id -> remaining.getOrDefault(id, DropApi.UNKNOWN))
                .toList();
    }

    private CompletableFuture<Optional<Long>> onOffer(long dropId) {
        return stocks.read(dropId)
                .thenApply(stock -> stock.map(Stocks.Stock::onOffer))
                .exceptionally(unreachable -> Optional.of(DropApi.UNKNOWN));
    }
}
