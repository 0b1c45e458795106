package dev.thumbs.blog.ledger;

import dev.thumbs.blog.db.JsonRows;
import dev.thumbs.common.api.BlogCount;

/** A locked {@code blog_count} row, as a transaction changes it. */
final class Tally {

    private final long blogId;
    private final long authorId;
    private final long version;
    private final boolean deleted;
    private long thumbs;
    private long heat;
    private long activeDay;
    private boolean changed;

    Tally(long[] row) {
        blogId = row[0];
        authorId = row[1];
        thumbs = row[2];
        version = row[3];
        deleted = row[4] != 0;
        heat = row[5];
        activeDay = row[6];
    }

    long authorId() {
        return authorId;
    }

    boolean deleted() {
        return deleted;
    }

    void add(long thumbedAt) {
        long day = Heat.dayOf(thumbedAt);
        if (day > activeDay) {
            heat = Heat.after(day - activeDay, heat);
            activeDay = day;
        }
        thumbs++;
        heat += Heat.of(thumbedAt, activeDay);
        changed = true;
    }

    /** Takes back a thumb and the weight that it added. */
    void remove(long thumbedAt) {
        // A count that an outside edit set too low stays at zero until reconcile repairs it.
        thumbs = Math.max(0, thumbs - 1);
        heat = thumbs == 0 ? 0 : Math.max(0, heat - Heat.of(thumbedAt, activeDay));
        changed = true;
    }

    void writeIfChanged(JsonRows updates) {
        if (changed) {
            updates.add(blogId, thumbs, heat, activeDay);
        }
    }

    BlogCount count() {
        return new BlogCount(blogId, deleted ? BlogCount.GONE : thumbs, changed ? version + 1 : version);
    }
}
