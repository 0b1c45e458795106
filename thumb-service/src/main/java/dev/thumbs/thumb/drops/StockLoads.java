package dev.thumbs.thumb.drops;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.thumbs.common.drops.Claim;
import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.drops.DropApi;
import dev.thumbs.common.drops.DropLedger;
import dev.thumbs.common.drops.Stocks;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.redis.Keys;
import dev.thumbs.common.redis.Script;
import dev.thumbs.common.redis.Scripts;
import dev.thumbs.thumb.drops.LoadMark.Source;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.springframework.stereotype.Component;

/**
 * Builds a drop's stock in Redis: at its first claim, and again if it has expired or Redis has lost it. Nothing is
 * granted until every claim is in. The place reached is kept in Redis, so any later request can go on from there.
 */
@Component
class StockLoads {

    /** How long a request that is not part of a batch may spend on a load. */
    static final Duration FOR_A_REQUEST = Duration.ofSeconds(2);

    static final Problem UNFINISHED =
            Problem.unavailable("unavailable", "The drop's claims are being loaded. Nothing was changed.");

    private static final String END_OF_SCAN = "0";

    private final Stocks stocks;
    private final DropLedger ledger;
    private final Scripts scripts;
    private final Keys keys;
    private final Script begin;
    private final Script scan;
    private final Script hasClaim;
    /** These only keep a crowd from doing the same load many times. */
    private final LoadingCache<Long, Lock> turns =
            Caffeine.newBuilder().weakValues().build(dropId -> new ReentrantLock());

    StockLoads(Stocks stocks, DropLedger ledger, Scripts scripts, Keys keys) {
        this.stocks = stocks;
        this.ledger = ledger;
        this.scripts = scripts;
        this.keys = keys;
        this.begin = scripts.load("begin-stock");
        this.scan = scripts.load("scan-claims");
        this.hasClaim = scripts.load("has-claim");
    }

    /** Loads what is missing of the drop, or as much as there is time for. */
    void load(long dropId, Duration time) throws InterruptedException {
        long end = System.nanoTime() + time.toNanos();
        if (isLoaded(dropId)) {
            return;
        }
        Lock turn = turns.get(dropId);
        if (turn.tryLock(time.toNanos(), TimeUnit.NANOSECONDS)) {
            try {
                if (!isLoaded(dropId)) {
                    load(ledger.drop(dropId), end);
                }
            } finally {
                turn.unlock();
            }
        }
    }

    /** Whether the claim waits for the sync, which it can do for longer than its stock lives. */
    boolean isUnsynced(Claim.Key claim) {
        int partition = keys.partitions().of(claim.dropId());
        List<Object> buckets = List.of(keys.open(partition), keys.sealed(partition));
        List<Object> args = List.of(claim.dropId(), claim.userId());
        return Scripts.await(scripts.run(hasClaim, partition, buckets, args)).equals(List.of(1L));
    }

    private void load(Drop drop, long endNanos) {
        if (drop.ended()) {
            return;
        }
        List<Object> args = List.of(Stocks.LIFE.toMillis(), LoadMark.FIRST_PLACE);
        do {
            Optional<LoadMark> mark = LoadMark.parse(
                    (String) Scripts.await(stocks.run(begin, drop.id(), args)).get(0));
            if (mark.isEmpty()) {
                return;
            }
            int partition = keys.partitions().of(drop.id());
            switch (mark.get().source()) {
                case OPEN_BUCKET -> loadUnsynced(drop, mark.get(), keys.open(partition), Source.SEALED_BUCKET);
                case SEALED_BUCKET -> loadUnsynced(drop, mark.get(), keys.sealed(partition), Source.MYSQL);
                case MYSQL -> loadStored(drop, mark.get());
            }
        } while (System.nanoTime() - endNanos < 0);
    }

    private void loadUnsynced(Drop drop, LoadMark mark, String bucket, Source next) {
        List<Object> reply = Scripts.await(scripts.run(
                scan, keys.partitions().of(drop.id()), List.of(bucket), List.of(drop.id(), mark.position())));
        List<Claim> claims = new ArrayList<>();
        for (int i = 1; i < reply.size(); i += 2) {
            Claim.parse((String) reply.get(i), (String) reply.get(i + 1)).ifPresent(claims::add);
        }
        String cursor = (String) reply.get(0);
        LoadMark reached = cursor.equals(END_OF_SCAN) ? mark.startOf(next) : mark.at(cursor);
        Scripts.await(stocks.merge(drop, claims, mark.text(), reached.text()));
    }

    private void loadStored(Drop drop, LoadMark mark) {
        long after = Long.parseLong(mark.position());
        if (after == 0) {
            // An executor may hold claims from before Redis lost them. They must be stored by now, or never.
            ledger.fenceOff(drop.id());
        }
        List<Claim> page = ledger.claimants(drop.id(), after);
        if (page.size() == DropApi.PAGE) {
            LoadMark reached = mark.at(Long.toString(page.get(page.size() - 1).userId()));
            Scripts.await(stocks.merge(drop, page, mark.text(), reached.text()));
        } else {
            // An edit that found no stock to tell was committed before the stock was begun, and so before this read.
            Drop latest = ledger.drop(drop.id());
            Scripts.await(stocks.publish(latest));
            Scripts.await(stocks.merge(latest, page, mark.text(), mark.token()));
        }
    }

    private boolean isLoaded(long dropId) {
        return Scripts.await(stocks.read(dropId)).isPresent();
    }
}
