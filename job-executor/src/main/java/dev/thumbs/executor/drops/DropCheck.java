package dev.thumbs.executor.drops;

import dev.thumbs.common.drops.Claim;
import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.drops.DropApi;
import dev.thumbs.common.drops.DropLedger;
import dev.thumbs.common.drops.Stocks;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Partitions;
import dev.thumbs.common.redis.Script;
import dev.thumbs.common.redis.Scripts;
import dev.thumbs.executor.reconcile.Check;
import dev.thumbs.executor.reconcile.Inspection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * A drop's totals equal its rows, and its stock in Redis is those rows plus the claims that wait for the sync. Claims
 * and returned units only ever accumulate, so reading the side that may be behind first rules out false alarms.
 */
@Component
@Order(4)
class DropCheck implements Check {

    private final DropLedger ledger;
    private final Stocks stocks;
    private final Partitions partitions;
    private final Script reset;
    private final Script scan;

    DropCheck(DropLedger ledger, Stocks stocks, Partitions partitions, Scripts scripts) {
        this.ledger = ledger;
        this.stocks = stocks;
        this.partitions = partitions;
        this.reset = scripts.load("reset-stock");
        this.scan = scripts.load("scan-stock");
    }

    @Override
    public String kind() {
        return "drops";
    }

    @Override
    public void run(Inspection inspection) throws InterruptedException {
        long after = 0;
        for (List<Drop> page = ledger.page(after); !page.isEmpty(); page = ledger.page(after)) {
            for (Drop drop : page) {
                after = drop.id();
                if (inspection.run().owns(partitions.of(drop.id()))) {
                    check(drop, inspection);
                    inspection.checked(1);
                }
            }
        }
    }

    private void check(Drop listed, Inspection inspection) throws InterruptedException {
        long dropId = listed.id();
        DropApi.Recount totals = ledger.recount(dropId);
        if (!totals.agrees()) {
            inspection.drift(
                    "the totals of drop " + dropId + " differed from its rows: " + totals, () -> ledger.repair(dropId));
        }
        Optional<Stocks.Stock> stock = Scripts.await(stocks.read(dropId));
        if (stock.isPresent()) {
            Drop drop = ledger.drops(List.of(dropId)).get(0);
            compareTerms(listed, drop, stock.get(), inspection);
            findClaimsThatRedisLacks(drop, inspection);
            findClaimsThatMySqlLacks(dropId, inspection);
        }
    }

    /** MySQL was read before the stock, and after it. Terms that changed lately may still be on their way to Redis. */
    private void compareTerms(Drop before, Drop drop, Stocks.Stock stock, Inspection inspection) {
        boolean settled = before.published() && before.revision() == drop.revision();
        boolean sameTerms = stock.revision() == drop.revision()
                && stock.stock() == drop.offered()
                && stock.opensAt() == drop.opensAt()
                && stock.closesAt() == drop.closesAt();
        if ((settled && !sameTerms) || stock.revision() > drop.revision() || stock.returned() > drop.returned()) {
            List<Object> terms = List.of(
                    stock.revision(),
                    drop.revision(),
                    drop.offered(),
                    drop.opensAt(),
                    drop.closesAt(),
                    drop.returned());
            inspection.drift(
                    "Redis had other terms or more returned units for drop " + drop.id() + ": " + stock,
                    () -> Scripts.await(stocks.run(reset, drop.id(), terms)));
        }
    }

    private void findClaimsThatRedisLacks(Drop drop, Inspection inspection) throws InterruptedException {
        List<Claim> page = ledger.claimants(drop.id(), 0);
        while (!page.isEmpty()) {
            List<Stocks.Claimant> known =
                    stocks.claimants(drop.id(), page.stream().map(Claim::userId).toList());
            for (int i = 0; i < known.size(); i++) {
                Claim claim = page.get(i);
                if (known.get(i).claimedAt() == 0) {
                    inspection.drift(
                            "Redis lacked the claim of user " + claim.userId() + " on drop " + drop.id(),
                            () -> Scripts.await(stocks.merge(drop, List.of(claim))));
                }
            }
            inspection.checked(0);
            page = ledger.claimants(drop.id(), page.get(page.size() - 1).userId());
        }
    }

    private void findClaimsThatMySqlLacks(long dropId, Inspection inspection) throws InterruptedException {
        String cursor = "0";
        do {
            List<Object> reply = Scripts.await(stocks.run(scan, dropId, List.of(cursor)));
            cursor = (String) reply.get(0);
            List<Long> userIds = reply.stream()
                    .skip(1)
                    .map(String.class::cast)
                    .map(field -> Ids.parseOrZero(field, 0, field.length()))
                    .filter(userId -> userId != 0)
                    .toList();
            List<Claim> synced = userIds.isEmpty()
                    ? List.of()
                    : stocks.claimants(dropId, userIds).stream()
                            .filter(claimant -> claimant.claimedAt() != 0 && !claimant.pending())
                            .map(claimant -> Claim.held(dropId, claimant.userId(), claimant.claimedAt()))
                            .toList();
            Map<Claim.Key, Claim> stored =
                    ledger.stored(synced.stream().map(Claim::key).toList());
            for (Claim claim : synced) {
                if (!stored.containsKey(claim.key())) {
                    inspection.drift(
                            "MySQL lacked the claim of user " + claim.userId() + " on drop " + dropId,
                            () -> ledger.decide(claim));
                }
            }
            inspection.checked(0);
        } while (!cursor.equals("0"));
    }
}
