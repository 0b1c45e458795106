package dev.thumbs.blog.feed;

import dev.thumbs.blog.web.Cursors;
import dev.thumbs.common.api.Chore;
import dev.thumbs.common.model.Partitions;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.web.Page;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/**
 * Every real change once, in order for each user. A cursor holds the number of each partition's next change, and then
 * the partition whose turn it is, so that a busy one can't starve the others.
 */
@RestController
final class ChangeFeed {

    private static final Cursors CURSORS = new Cursors("changes");
    private static final String LATEST = "latest";
    private static final int EXPIRE_BATCH = 500;

    private final Outbox outbox;
    private final FeedSettings settings;
    private final Clock clock;

    ChangeFeed(Outbox outbox, FeedSettings settings, Clock clock) {
        this.outbox = outbox;
        this.settings = settings;
        this.clock = clock;
    }

    @GetMapping("/api/admin/changes")
    Page<Changes.Change> changes(@RequestParam @Nullable String limit, @RequestParam @Nullable String cursor) {
        int wanted = Page.limit(limit, Page.MAX_BULK_LIMIT);
        long[] next = place(cursor);
        List<Long> ends = outbox.ends();
        int count = ends.size();
        if (next.length != count + 1 || IntStream.range(0, count).anyMatch(p -> next[p] > ends.get(p))) {
            throw Cursors.invalid();
        }
        List<Changes.Change> items = new ArrayList<>();
        int partition = (int) (next[count] % count);
        for (int turns = 0; turns < count && items.size() < wanted; turns++) {
            long to = Math.min(ends.get(partition), next[partition] + wanted - items.size());
            if (to > next[partition]) {
                items.addAll(read(partition, next[partition], to));
                next[partition] = to;
            }
            partition = (partition + 1) % count;
        }
        next[count] = partition;
        return new Page<>(items, CURSORS.write(next));
    }

    /** Removes a batch of changes that are past the retention, and tells whether there may be more. */
    @PostMapping(Chore.EXPIRE_CHANGES)
    boolean expire() {
        return outbox.expire(clock.millis() - settings.retention().toMillis(), EXPIRE_BATCH) == EXPIRE_BATCH;
    }

    private long[] place(@Nullable String cursor) {
        if (!Cursors.isAbsent(cursor) && !cursor.equals(LATEST)) {
            return CURSORS.readBetween(cursor, 2, Partitions.MAX + 1);
        }
        List<Long> changes = LATEST.equals(cursor) ? outbox.ends() : outbox.starts();
        return LongStream.concat(changes.stream().mapToLong(Long::longValue), LongStream.of(0))
                .toArray();
    }

    private List<Changes.Change> read(int partition, long from, long to) {
        Long firstRun = outbox.runOf(partition, from);
        List<Changes.Change> changes = new ArrayList<>();
        if (firstRun != null) {
            outbox.read(partition, firstRun, from, to).forEach(run -> changes.addAll(Changes.unpack(run.changes())));
        }
        // Changes are numbered without gaps, so any that is missing has expired.
        if (changes.size() < to - from) {
            throw new Problem(
                    410,
                    "cursor_expired",
                    "Changes after this cursor are no longer kept. Take cursor=latest, then export the thumbs.");
        }
        return changes;
    }
}
