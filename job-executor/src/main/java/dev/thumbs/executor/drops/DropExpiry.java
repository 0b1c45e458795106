package dev.thumbs.executor.drops;

import dev.thumbs.common.drops.DropApi;
import dev.thumbs.common.drops.DropLedger;
import dev.thumbs.common.drops.Stocks;
import dev.thumbs.common.redis.RedisFailure;
import dev.thumbs.common.redis.Scripts;
import dev.thumbs.executor.jobs.Job;
import dev.thumbs.executor.jobs.Run;
import dev.thumbs.executor.jobs.Slice;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/**
 * Takes back the units of overdue claims and erased users, each second until its slice ends. Every pass also tells
 * Redis of changed terms, and some open drops' totals of returned units, in turn. So a message that a crash lost is
 * made good.
 */
@Component
class DropExpiry implements Job {

    private static final Duration PERIOD = Duration.ofSeconds(10);
    private static final Duration PASS = Duration.ofSeconds(1);

    private final DropLedger ledger;
    private final Stocks stocks;
    private final TermsPublisher terms;

    private volatile long lastTold;

    DropExpiry(DropLedger ledger, Stocks stocks, TermsPublisher terms) {
        this.ledger = ledger;
        this.stocks = stocks;
        this.terms = terms;
    }

    @Override
    public String name() {
        return "dropExpiry";
    }

    @Override
    public Optional<Duration> period() {
        return Optional.of(PERIOD);
    }

    @Override
    public String run(Run run) throws InterruptedException {
        run.refuseParam();
        if (!run.owns(0)) {
            return "left to shard 0";
        }
        // The last pass ends before the next run is due.
        Slice slice = new Slice(PERIOD.minus(PASS.dividedBy(2)));
        long units = 0;
        AtomicReference<RedisFailure> failure = new AtomicReference<>();
        while (true) {
            List<DropApi.Returned> returned = pass(failure::set);
            for (DropApi.Returned drop : returned) {
                if (drop.expired() + drop.erased() > 0) {
                    units += drop.expired() + drop.erased();
                    run.log()
                            .accept("Drop %d got back %d units that expired and %d of erased users"
                                    .formatted(drop.dropId(), drop.expired(), drop.erased()));
                }
            }
            // While there is work, rest only long enough for confirmations and the sync to get the drop's lock.
            Duration rest = returned.isEmpty() ? PASS : PASS.dividedBy(10);
            if (!((run.scheduled() || !returned.isEmpty()) && slice.nextPassAfter(rest))) {
                if (failure.get() != null) {
                    throw failure.get();
                }
                return "took back " + units + " units";
            }
        }
    }

    /** A drop whose Redis node is away holds up no other. */
    private List<DropApi.Returned> pass(Consumer<RedisFailure> unreachable) {
        DropApi.Expiry expiry = ledger.expire(lastTold);
        lastTold = expiry.last();
        Scripts.awaitEach(
                expiry.drops().stream()
                        .map(drop -> stocks.merge(drop, List.of()))
                        .toList(),
                unreachable);
        terms.publishAll(unreachable);
        return expiry.returned();
    }
}
