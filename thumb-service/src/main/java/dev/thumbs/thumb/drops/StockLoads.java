package dev.thumbs.thumb.drops;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.thumbs.common.drops.Claim;
import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.drops.DropApi;
import dev.thumbs.common.drops.DropLedger;
import dev.thumbs.common.drops.Stocks;
import dev.thumbs.common.redis.Script;
import dev.thumbs.common.redis.Scripts;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.springframework.stereotype.Component;

/**
 * Builds a drop's stock in Redis from MySQL: at its first claim, and again if Redis has lost it. Nothing is granted
 * until every stored claim is in. The place reached is kept in Redis, so any later request can go on from there.
 */
@Component
class StockLoads {

    /** How long a stock outlives its drop, for repeats and for claims that are yet to be synced. */
    private static final Duration AFTERLIFE = Duration.ofDays(1);

    private final Stocks stocks;
    private final DropLedger ledger;
    private final Clock clock;
    private final Script begin;
    /** These only keep a crowd from doing the same load many times. */
    private final LoadingCache<Long, Lock> turns =
            Caffeine.newBuilder().weakValues().build(dropId -> new ReentrantLock());

    StockLoads(Stocks stocks, DropLedger ledger, Scripts scripts, Clock clock) {
        this.stocks = stocks;
        this.ledger = ledger;
        this.clock = clock;
        this.begin = scripts.load("begin-stock");
    }

    /** Loads what is missing of the drop, or as much as there is time for. */
    void load(long dropId, long deadline) throws InterruptedException {
        if (isLoaded(dropId)) {
            return;
        }
        Lock turn = turns.get(dropId);
        if (turn.tryLock(deadline - clock.millis(), TimeUnit.MILLISECONDS)) {
            try {
                if (!isLoaded(dropId)) {
                    load(ledger.drop(dropId), deadline);
                }
            } finally {
                turn.unlock();
            }
        }
    }

    private void load(Drop drop, long deadline) {
        long expiry = Math.max(drop.closesAt(), clock.millis()) + AFTERLIFE.toMillis();
        List<Object> terms = List.of(drop.stock(), drop.opensAt(), drop.closesAt(), expiry);
        do {
            String mark =
                    (String) Scripts.await(stocks.run(begin, drop.id(), terms)).get(0);
            int colon = mark.indexOf(':');
            if (colon < 0) {
                return;
            }
            long after = Long.parseLong(mark.substring(colon + 1));
            if (after == 0) {
                // An executor may hold claims from before Redis lost them. They must be stored by now, or never.
                ledger.fenceOff(drop.id());
            }
            List<Claim> page = ledger.claimants(drop.id(), after);
            String rest = page.size() < DropApi.PAGE
                    ? ""
                    : ":" + page.get(page.size() - 1).userId();
            Scripts.await(stocks.merge(drop, page, mark, mark.substring(0, colon) + rest));
        } while (clock.millis() < deadline);
    }

    private boolean isLoaded(long dropId) {
        return Scripts.await(stocks.read(dropId)).isPresent();
    }
}
