package dev.thumbs.executor.drops;

import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.drops.DropApi;
import dev.thumbs.common.drops.DropLedger;
import dev.thumbs.common.drops.Stocks;
import dev.thumbs.common.redis.RedisFailure;
import dev.thumbs.common.redis.Scripts;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/**
 * Tells Redis of drops that were changed, called off or deleted. MySQL marks them in the transaction that changes
 * them, and keeps the mark until Redis has the news, so no crash can lose it.
 */
@Component
class TermsPublisher {

    private final DropLedger ledger;
    private final Stocks stocks;

    TermsPublisher(DropLedger ledger, Stocks stocks) {
        this.ledger = ledger;
        this.stocks = stocks;
    }

    /** A drop whose Redis node is away holds up no other, and waits for the next pass. */
    void publishAll(Consumer<RedisFailure> unreachable) {
        List<Drop> page = ledger.unpublished(0);
        while (!page.isEmpty()) {
            List<DropApi.Revision> told = Scripts.awaitEach(
                    page.stream()
                            .map(drop -> stocks.publish(drop)
                                    .thenApply(claimants -> new DropApi.Revision(drop.id(), drop.revision())))
                            .toList(),
                    unreachable);
            ledger.markPublished(told);
            page = ledger.unpublished(page.get(page.size() - 1).id());
        }
    }
}
