package dev.thumbs.blog.ledger;

/** A pair's new state from a chunk, and what the apply finds and decides for it. */
final class Entry implements Comparable<Entry> {

    static final long NO_ROW = -1;

    final long userId;
    final long blogId;
    final boolean thumbed;
    final long at;

    /** The user took the thumb back and gave it again. */
    boolean renewed;

    long rowTime = NO_ROW;
    boolean userErased;
    boolean deletesRow;
    boolean insertsRow;

    Entry(long userId, long blogId, boolean thumbed, long at) {
        this.userId = userId;
        this.blogId = blogId;
        this.thumbed = thumbed;
        this.at = at;
    }

    /** A row that has this time already is from an earlier attempt at the same chunk. */
    boolean renewsRow() {
        return renewed && rowTime != NO_ROW && rowTime != at;
    }

    /** The order of the primary key. */
    @Override
    public int compareTo(Entry other) {
        return userId == other.userId ? Long.compare(blogId, other.blogId) : Long.compare(userId, other.userId);
    }
}
