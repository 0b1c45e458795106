package dev.thumbs.blog.feed;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What one transaction really changed in one partition, in order, packed as the outbox stores it. */
public final class Changes {

    /** User, blog, author, and {@code time * 2 + thumbed}. */
    static final int BYTES_EACH = 4 * Long.BYTES;

    /** An item of the feed. */
    record Change(String userId, String blogId, String authorId, boolean thumbed, Instant at) {}

    private ByteBuffer packed = ByteBuffer.allocate(16 * BYTES_EACH);

    public void add(long userId, long blogId, long authorId, boolean thumbed, long at) {
        if (!packed.hasRemaining()) {
            packed = ByteBuffer.allocate(packed.capacity() * 2).put(packed.flip());
        }
        packed.putLong(userId).putLong(blogId).putLong(authorId).putLong(at * 2 + (thumbed ? 1 : 0));
    }

    public int size() {
        return packed.position() / BYTES_EACH;
    }

    byte[] bytes() {
        return Arrays.copyOf(packed.array(), packed.position());
    }

    static List<Change> unpack(byte[] bytes) {
        List<Change> changes = new ArrayList<>(bytes.length / BYTES_EACH);
        ByteBuffer in = ByteBuffer.wrap(bytes);
        while (in.hasRemaining()) {
            String userId = Long.toString(in.getLong());
            String blogId = Long.toString(in.getLong());
            String authorId = Long.toString(in.getLong());
            long state = in.getLong();
            changes.add(new Change(userId, blogId, authorId, (state & 1) == 1, Instant.ofEpochMilli(state >> 1)));
        }
        return changes;
    }
}
