package dev.thumbs.blog.feed;

import dev.thumbs.blog.db.PacedClock;
import dev.thumbs.blog.feed.Outbox.Place;
import dev.thumbs.blog.web.Cursors;
import dev.thumbs.common.api.Chore;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.web.Page;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Every real change once, in order for each user. A reader is told if it can't go on from its cursor. */
@RestController
final class ChangeFeed {

    private static final String LATEST = "latest";
    private static final int EXPIRE_BATCH = 500;
    private static final String START_AGAIN = " Take cursor=latest, then export the thumbs.";
    private static final Problem EXPIRED =
            new Problem(410, "cursor_expired", "Changes after this cursor are no longer kept." + START_AGAIN);
    private static final Problem REWOUND = new Problem(
            410, "cursor_rewound", "Changes before this cursor were undone by a failover or a restore." + START_AGAIN);

    private final Outbox outbox;
    private final FeedSettings settings;
    private final PacedClock clock;

    ChangeFeed(Outbox outbox, FeedSettings settings, PacedClock clock) {
        this.outbox = outbox;
        this.settings = settings;
        this.clock = clock;
    }

    @GetMapping("/api/admin/changes")
    Page<Changes.Change> changes(@RequestParam @Nullable String limit, @RequestParam @Nullable String cursor) {
        int wanted = Page.limit(limit, Page.MAX_BULK_LIMIT);
        FeedCursor from = startAt(cursor);
        List<Place> ends = outbox.ends();
        List<Place> places = new ArrayList<>(from.places());
        int count = ends.size();
        if (places.size() != count) {
            throw Cursors.invalid();
        }
        for (int p = 0; p < count; p++) {
            if (places.get(p).next() >= ends.get(p).next() && !places.get(p).equals(ends.get(p))) {
                throw REWOUND;
            }
        }

        List<Changes.Change> items = new ArrayList<>();
        int partition = from.turn();
        for (int turns = 0; turns < count && items.size() < wanted; turns++) {
            Place place = places.get(partition);
            long to = Math.min(ends.get(partition).next(), place.next() + wanted - items.size());
            if (to > place.next()) {
                List<Outbox.Run> runs = read(partition, place, to);
                runs.forEach(run -> items.addAll(Changes.unpack(run.changes())));
                places.set(partition, new Place(to, runs.get(runs.size() - 1).mark()));
            }
            partition = (partition + 1) % count;
        }
        return new Page<>(items, new FeedCursor(places, partition).text());
    }

    /** Removes a batch of changes that are past the retention, and tells whether there may be more. */
    @PostMapping(Chore.EXPIRE_CHANGES)
    boolean expire() {
        int removed = 0;
        for (Outbox.Key last :
                outbox.expired(clock.earliest() - settings.retention().toMillis(), EXPIRE_BATCH)) {
            removed += outbox.removeUpTo(last, EXPIRE_BATCH);
        }
        return removed >= EXPIRE_BATCH;
    }

    private FeedCursor startAt(@Nullable String cursor) {
        if (Cursors.isAbsent(cursor)) {
            return new FeedCursor(outbox.starts(), 0);
        }
        return cursor.equals(LATEST) ? new FeedCursor(outbox.ends(), 0) : FeedCursor.parse(cursor);
    }

    private List<Outbox.Run> read(int partition, Place from, long to) {
        Long firstRun = outbox.runOf(partition, from.next());
        List<Outbox.Run> runs = firstRun == null ? List.of() : outbox.read(partition, firstRun, from.next(), to);
        // Changes are numbered without gaps, so any that is missing has expired.
        if (runs.stream().mapToLong(run -> run.changes().length).sum() < (to - from.next()) * Changes.BYTES_EACH) {
            throw EXPIRED;
        }
        Outbox.Run first = runs.get(0);
        if (from.mark() != (first.firstChange() == from.next() ? first.previousMark() : first.mark())) {
            throw REWOUND;
        }
        return runs;
    }
}
