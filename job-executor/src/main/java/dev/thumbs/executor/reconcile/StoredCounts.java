package dev.thumbs.executor.reconcile;

import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.api.Recount;
import dev.thumbs.common.client.Ledger;
import dev.thumbs.common.redis.CountCache;
import dev.thumbs.common.redis.Scripts;
import dev.thumbs.executor.jobs.Run;
import java.time.Clock;
import java.util.List;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Every live blog's count and heat agree with its rows, and no time of theirs is in the future. This goes first, as the caches are judged by MySQL. */
@Component
@Order(1)
class StoredCounts implements Check {

    private final Ledger ledger;
    private final CountCache cache;
    private final Clock clock;

    StoredCounts(Ledger ledger, CountCache cache, Clock clock) {
        this.ledger = ledger;
        this.cache = cache;
        this.clock = clock;
    }

    @Override
    public String kind() {
        return "stored counts";
    }

    @Override
    public void run(Inspection inspection) throws InterruptedException {
        Run run = inspection.run();
        long after = 0;
        do {
            Recount next = new Recount(after, run.shardIndex(), run.shardTotal());
            Recount.Page page = ledger.recount(next);
            for (Recount.Drift drift : page.drifts()) {
                inspection.drift("blog " + drift.blogId() + " " + drift.fault(), () -> repair(drift.blogId()));
            }
            inspection.checked(page.checked());
            after = page.last();
        } while (after != 0);
    }

    @Override
    public void recoverFromRewind(Inspection inspection) {
        // MySQL loses whole transactions, so it still agrees with itself.
    }

    private void repair(long blogId) {
        long readAt = clock.millis();
        BlogCount repaired = ledger.repair(blogId);
        Scripts.await(cache.publish(List.of(repaired), readAt));
    }
}
