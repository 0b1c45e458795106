package dev.thumbs.blog.ledger;

import dev.thumbs.blog.db.JsonRows;
import dev.thumbs.blog.db.Transactions;
import dev.thumbs.common.model.Partitions;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.stereotype.Service;

/** Removes the thumb rows that deleted blogs leave behind. The change feed reports each as an unthumb. */
@Service
public final class DeadThumbs {

    /** Few enough that the sync, which waits for the same fences, is not held up for long. */
    private static final int BATCH = 4000;

    private final LedgerMapper mapper;
    private final Fences fences;
    private final Partitions partitions;
    private final Transactions transactions;
    private final Clock clock;

    DeadThumbs(LedgerMapper mapper, Fences fences, Partitions partitions, Transactions transactions, Clock clock) {
        this.mapper = mapper;
        this.fences = fences;
        this.partitions = partitions;
        this.transactions = transactions;
        this.clock = clock;
    }

    /** Removes one batch of a deleted blog's rows, and tells whether there may be more. */
    public boolean removeSome(long blogId) {
        if (mapper.likers(blogId, 1).isEmpty()) {
            return false;
        }
        return transactions.call(() -> {
            Map<Integer, Fences.Held> held = fences.lockAll();
            Tally blog = new Tally(
                    mapper.lockCounts(JsonRows.of(new long[] {blogId})).get(0));
            if (!blog.deleted()) {
                throw new IllegalStateException("Blog " + blogId + " is not deleted");
            }
            List<Long> likers = mapper.likers(blogId, BATCH).stream().sorted().toList();
            JsonRows pairs = new JsonRows();
            long now = clock.millis();
            for (long userId : likers) {
                pairs.add(userId, blogId);
                Objects.requireNonNull(held.get(partitions.of(userId)))
                        .changes
                        .add(userId, blogId, blog.authorId(), false, now);
            }
            pairs.ifAny(mapper::deleteThumbs);
            fences.store(held.values());
            return likers.size() == BATCH;
        });
    }
}
