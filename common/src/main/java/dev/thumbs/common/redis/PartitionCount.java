package dev.thumbs.common.redis;

import dev.thumbs.common.client.Ledger;
import dev.thumbs.common.model.Problem;
import java.util.Objects;
import org.redisson.api.RBucket;
import org.redisson.api.RedissonClient;
import org.redisson.client.RedisOutOfMemoryException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Another partition count would look for users' state in the wrong places. */
final class PartitionCount {

    private static final Logger LOG = LoggerFactory.getLogger(PartitionCount.class);

    private PartitionCount() {}

    /** Refuses a partition count other than MySQL's or, for when blog-service is away, the one noted in Redis. */
    static void requireUnchanged(RedissonClient redis, Keys keys, Ledger ledger) {
        String configured = Integer.toString(keys.partitions().count());
        try {
            requireSame("MySQL", Integer.toString(ledger.fences().length), configured);
        } catch (Problem away) {
            LOG.info("The partition count is checked against Redis alone. {}", away.getMessage());
        }
        RBucket<String> noted = redis.getBucket(keys.partitionCount());
        try {
            noted.setIfAbsent(configured);
        } catch (RedisOutOfMemoryException full) {
            LOG.warn("Redis is at its memory limit");
        }
        requireSame("Redis", Objects.requireNonNullElse(noted.get(), configured), configured);
    }

    private static void requireSame(String store, String stored, String configured) {
        if (!stored.equals(configured)) {
            throw new IllegalStateException(
                    "thumbs.partitions is " + configured + ", but the data in " + store + " has " + stored);
        }
    }
}
