package dev.thumbs.blog.recounts;

import dev.thumbs.blog.db.Transactions;
import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.api.Recount;
import dev.thumbs.common.model.Partitions;
import java.util.ArrayList;
import java.util.List;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Compares stored counts with their rows for the reconcile job, and sets them right when it asks. */
@RestController
class RecountController {

    private static final int MOST_BLOGS = 500;
    /** A page ends early once its blogs claim this many rows, so that no statement runs for long. */
    private static final long MOST_ROWS = 100_000;

    private final RecountMapper counts;
    private final Partitions partitions;
    private final Transactions transactions;

    RecountController(RecountMapper counts, Partitions partitions, Transactions transactions) {
        this.counts = counts;
        this.partitions = partitions;
        this.transactions = transactions;
    }

    @PostMapping(Recount.PAGES)
    Recount.Page page(@RequestBody Recount request) {
        List<Long> blogIds = new ArrayList<>();
        long last = 0;
        long rows = 0;
        for (BlogCount blog : counts.liveAfter(request.after(), MOST_BLOGS)) {
            last = blog.blogId();
            if (partitions.of(last) % request.shardTotal() == request.shardIndex()) {
                blogIds.add(last);
                rows += blog.count();
                if (rows >= MOST_ROWS) {
                    break;
                }
            }
        }
        return new Recount.Page(last, blogIds.size(), blogIds.isEmpty() ? List.of() : drifts(blogIds));
    }

    /** Counts again under the row lock that the sync takes, so no change of the sync is missed or counted twice. */
    @PostMapping(Recount.REPAIRS)
    BlogCount repair(@RequestBody long blogId) {
        return transactions.call(() -> {
            BlogCount count = counts.lock(blogId);
            if (count == null) {
                return BlogCount.absent(blogId);
            }
            List<Recount.Drift> drifts = drifts(List.of(blogId));
            if (drifts.isEmpty()) {
                return count;
            }
            counts.setCount(blogId, drifts.get(0).rowCount());
            return new BlogCount(blogId, drifts.get(0).rowCount(), count.version() + 1);
        });
    }

    private List<Recount.Drift> drifts(List<Long> blogIds) {
        return counts.recount(blogIds).stream()
                .filter(blog -> blog.storedCount() != blog.rowCount())
                .toList();
    }
}
