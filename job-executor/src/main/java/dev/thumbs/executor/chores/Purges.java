package dev.thumbs.executor.chores;

import dev.thumbs.common.api.Chore;
import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.common.model.Partitions;
import dev.thumbs.common.redis.Buckets;
import dev.thumbs.common.redis.PurgeMarks;
import dev.thumbs.common.redis.PurgeMarks.Mark;
import dev.thumbs.common.redis.RedisClock;
import dev.thumbs.common.redis.Scripts;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Removes a user's thumbs through the buckets, like any unthumb. It waits until the sync has stored all that came
 * before, unthumbs a page of the rows, and repeats until only the thumbs that came after the purge's mark are left.
 * Waiting for the sync also paces it.
 */
@Component
class Purges {
    private static final int PAGE = Scripts.MAX_WEIGHT;
    private static final int PAGES_A_STEP = 3;
    private static final long MARK_DEADLINE_MILLIS = 5000;
    private static final Chore.Thumb NEWEST = new Chore.Thumb(0, Long.MAX_VALUE);

    /**
     * Losing this to a crash only repeats some reads.
     *
     * @param awaited the bucket that the sync must have finished before the rows tell the truth
     * @param done the rows are read newest first, and nothing is left to remove down to this one
     */
    private record Progress(Mark mark, long awaited, Chore.Thumb done) {}

    private final Map<Long, Progress> progress = new ConcurrentHashMap<>();
    private final ChoreApi chores;
    private final PurgeMarks marks;
    private final Buckets buckets;
    private final RedisClock clock;
    private final Partitions partitions;

    Purges(ServiceClients clients, PurgeMarks marks, Buckets buckets, RedisClock clock, Partitions partitions) {
        this.chores = clients.create(ChoreApi.class);
        this.marks = marks;
        this.buckets = buckets;
        this.clock = clock;
        this.partitions = partitions;
    }

    /** The marks that a purge may have in Redis: its own, and one that replaces it. */
    static List<Mark> marksOf(Chore chore) {
        return chore.kind() == Chore.Kind.PURGE_THUMBS
                ? List.of(new Mark(chore.subjectId(), chore.mark()), replacementOf(chore))
                : List.of();
    }

    /** Takes the next step, if the sync allows it, and tells whether the thumbs are all gone. */
    boolean advance(Chore chore) {
        Progress known = progress.get(chore.id());
        if (known == null) {
            known = begin(chore);
        }
        Buckets.Status status = statusOf(chore);
        // A Redis that was emptied numbers its buckets from the start again.
        long awaited = Math.min(known.awaited(), status.lastBegun());
        progress.put(chore.id(), new Progress(known.mark(), awaited, known.done()));
        return status.hasSynced(awaited) && removeSome(chore, known.mark(), known.done());
    }

    /** Call it once the chore has ended. */
    void cleanUp(Chore chore) {
        marksOf(chore).forEach(marks::remove);
    }

    /** Forgets the chores in a range of ids that are no longer listed, whoever ended them. */
    void forgetUnlisted(long after, List<Chore> listed) {
        Set<Long> ids = listed.stream().map(Chore::id).collect(Collectors.toSet());
        long last = listed.size() < Chore.PAGE ? Long.MAX_VALUE : Collections.max(ids);
        progress.keySet().removeIf(id -> id > after && id <= last && !ids.contains(id));
    }

    private Progress begin(Chore chore) {
        Mark mark = new Mark(chore.subjectId(), chore.mark());
        Chore.Thumb done = NEWEST;
        if (chore.kind() == Chore.Kind.PURGE_THUMBS && (mark.id() == Mark.NONE || !marks.isThere(mark))) {
            // Redis has lost the order up to now, so the time of the request stands in for that stretch.
            mark = replacementOf(chore);
            marks.put(mark, clock.millis() + MARK_DEADLINE_MILLIS);
            done = new Chore.Thumb(0, chore.requestedAt() + 1);
        }
        return new Progress(mark, statusOf(chore).lastBegun(), done);
    }

    /** Rows count as done only when a read finds nothing to remove among them, as Redis may yet lose an unthumb. */
    private boolean removeSome(Chore chore, Mark mark, Chore.Thumb doneBefore) {
        Chore.Thumb done = doneBefore;
        Chore.Thumb read = doneBefore;
        int removed = 0;
        boolean more = true;
        for (int page = 0; page < PAGES_A_STEP && more; page++) {
            List<Chore.Thumb> rows = chores.thumbsAfter(chore.id(), read.at(), read.blogId(), PAGE);
            OptionalInt written =
                    marks.unthumb(mark, rows.stream().map(Chore.Thumb::blogId).toList());
            if (written.isEmpty()) {
                progress.remove(chore.id());
                return false;
            }
            removed += written.getAsInt();
            more = rows.size() == PAGE;
            read = more ? rows.get(PAGE - 1) : read;
            done = removed == 0 ? read : done;
        }
        progress.put(
                chore.id(),
                new Progress(mark, removed == 0 ? 0 : statusOf(chore).lastBegun(), done));
        return removed == 0 && !more;
    }

    private static Mark replacementOf(Chore chore) {
        return new Mark(chore.subjectId(), -chore.id());
    }

    private Buckets.Status statusOf(Chore chore) {
        return buckets.status(partitions.of(chore.subjectId()));
    }
}
