package dev.thumbs.common.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.thumbs.common.model.Partitions;
import java.util.stream.IntStream;
import org.redisson.connection.CRC16;

/** The name of every Redis key. Unsynced buckets are found by these names, so they must not change. */
public final class Keys {

    private static final int SLOTS = 16384;

    private final String prefix;
    private final Partitions partitions;
    private final String[] starts;

    public Keys(String prefix, Partitions partitions) {
        this.prefix = prefix;
        this.partitions = partitions;
        this.starts = IntStream.range(0, partitions.count())
                .mapToObj(partition -> prefix + "{" + tag(partition, partitions.count()) + "}:")
                .toArray(String[]::new);
    }

    /** The first tag whose slot lies in the partition's own share of the slots, so that a cluster is evenly loaded. */
    private static String tag(int partition, int count) {
        for (int salt = 0; ; salt++) {
            String tag = partition + "." + salt;
            if (CRC16.crc16(tag.getBytes(US_ASCII)) % SLOTS * count / SLOTS == partition) {
                return tag;
            }
        }
    }

    public Partitions partitions() {
        return partitions;
    }

    /** A key in the partition's slot. */
    public String in(int partition, String name) {
        return starts[partition] + name;
    }

    public String open(int partition) {
        return in(partition, "open");
    }

    public String sealed(int partition) {
        return in(partition, "sealed");
    }

    public String meta(int partition) {
        return in(partition, "meta");
    }

    /** The pairs whose thumb in the open bucket replaced an unthumb. */
    public String openRenewed(int partition) {
        return in(partition, "renewed:o");
    }

    public String sealedRenewed(int partition) {
        return in(partition, "renewed:s");
    }

    /** The marks of the purges that are under way; see {@link PurgeMarks}. */
    public String purges(int partition) {
        return in(partition, "purges");
    }

    public String spared(int partition) {
        return in(partition, "spared");
    }

    public String aside(int partition) {
        return in(partition, "aside");
    }

    public String acted(int partition) {
        return in(partition, "acted");
    }

    public String lock(int partition) {
        return in(partition, "lock");
    }

    public String record(long userId) {
        return starts[partitions.of(userId)] + "u:" + userId;
    }

    public String count(long blogId) {
        return starts[partitions.of(blogId)] + "c:" + blogId;
    }

    public String stock(long dropId) {
        return starts[partitions.of(dropId)] + "d:" + dropId;
    }

    /** A SCAN pattern. */
    public String everyRecord() {
        return prefix + "{*}:u:*";
    }

    /** A SCAN pattern. */
    public String everyCount() {
        return prefix + "{*}:c:*";
    }

    String partitionCount() {
        return prefix + "partitions";
    }
}
