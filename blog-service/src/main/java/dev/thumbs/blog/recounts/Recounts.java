package dev.thumbs.blog.recounts;

import dev.thumbs.blog.db.PacedClock;
import dev.thumbs.blog.db.Transactions;
import dev.thumbs.blog.ledger.Fences;
import dev.thumbs.blog.ledger.Heat;
import dev.thumbs.blog.ledger.Heats;
import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.api.Recount;
import java.util.List;
import org.springframework.stereotype.Service;

/** Compares blogs' counts, heat and times with their rows, and sets them right. */
@Service
final class Recounts {
    /** Few enough that the sync, which waits for the same fences, is not held up for long. */
    private static final int BATCH = 4000;

    private final RecountMapper mapper;
    private final Heats heats;
    private final Fences fences;
    private final Transactions transactions;
    private final PacedClock clock;

    Recounts(RecountMapper mapper, Heats heats, Fences fences, Transactions transactions, PacedClock clock) {
        this.mapper = mapper;
        this.heats = heats;
        this.fences = fences;
        this.transactions = transactions;
        this.clock = clock;
    }

    List<Recount.Drift> drifts(List<Long> blogIds) {
        return recount(blogIds).stream()
                .flatMap(blog -> blog.fault().map(fault -> new Recount.Drift(blog.blogId(), fault)).stream())
                .toList();
    }

    BlogCount repair(long blogId) {
        recount(List.of(blogId)).forEach(this::redate);
        heats.recompute(blogId);
        return repairCount(blogId);
    }

    /** The real times are unknown, so those in the future become the present. */
    private void redate(Recounted blog) {
        transactions.run(() -> mapper.redateBlog(blog.blogId(), heats.latestTime(), clock.latest()));
        boolean more = blog.futureRows() > 0;
        while (more) {
            more = transactions.call(() -> {
                fences.lockEveryPartition();
                return mapper.redateThumbs(blog.blogId(), heats.latestTime(), clock.latest(), BATCH) == BATCH;
            });
        }
    }

    /** Counts again under the row lock that the sync takes, so no change of the sync is missed or counted twice. */
    private BlogCount repairCount(long blogId) {
        return transactions.call(() -> {
            BlogCount count = mapper.lock(blogId);
            if (count == null) {
                return BlogCount.absent(blogId);
            }
            List<Recounted> live = recount(List.of(blogId));
            if (live.isEmpty() || live.get(0).rowCount() == count.count()) {
                return count;
            }
            mapper.setCount(blogId, live.get(0).rowCount());
            return new BlogCount(blogId, live.get(0).rowCount(), count.version() + 1);
        });
    }

    private List<Recounted> recount(List<Long> blogIds) {
        long latest = heats.latestTime();
        return blogIds.isEmpty() ? List.of() : mapper.recount(blogIds, latest, Heat.dayOf(latest));
    }
}
