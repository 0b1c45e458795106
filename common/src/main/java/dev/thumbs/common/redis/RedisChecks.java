package dev.thumbs.common.redis;

import dev.thumbs.common.client.Ledger;
import dev.thumbs.common.model.Problem;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RBucket;
import org.redisson.api.RedissonClient;
import org.redisson.api.redisnode.RedisNode;
import org.redisson.api.redisnode.RedisNodes;
import org.redisson.client.RedisException;
import org.redisson.client.RedisOutOfMemoryException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What must be true of Redis before a service entrusts thumbs to it. */
public final class RedisChecks {

    private static final Logger LOG = LoggerFactory.getLogger(RedisChecks.class);

    private RedisChecks() {}

    /** An older Redis would let the services start, and then refuse every script's flags. */
    static void requireScriptFlags(RedissonClient redis, RedisSettings settings) {
        for (RedisNode master : masters(redis, settings)) {
            requireVersion(
                    String.valueOf(master.info(RedisNode.InfoSection.SERVER).get("redis_version")));
        }
    }

    static void requireVersion(String version) {
        if (version.matches("[1-6]\\..*")) {
            throw new IllegalStateException("Redis " + version + " is too old: Thumbs needs 7.0 or later");
        }
    }

    /** Refuses a master that may evict keys, or forget an acknowledged write in a crash. */
    public static void requireDurable(RedissonClient redis, RedisSettings settings) {
        if (settings.waiveChecks()) {
            LOG.warn("thumbs.redis.waive-checks is on: Redis may lose acknowledged thumbs");
            return;
        }
        for (RedisNode master : masters(redis, settings)) {
            Map<String, String> info = master.info(RedisNode.InfoSection.DEFAULT);
            if (!"0".equals(info.get("maxmemory"))) {
                require(master, "maxmemory-policy", "noeviction", info.get("maxmemory_policy"));
            }
            require(master, "appendonly", "yes", "1".equals(info.get("aof_enabled")) ? "yes" : "no");
            require(master, "appendfsync", "always", setting(master, "appendfsync"));
        }
    }

    /** Refuses a partition count other than MySQL's or, for when blog-service is away, the one noted in Redis. */
    static void requireSamePartitions(RedissonClient redis, Keys keys, Ledger ledger) {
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

    private static String setting(RedisNode master, String name) {
        try {
            return String.valueOf(master.getConfig(name).get(name));
        } catch (RedisException refused) {
            return "a value that CONFIG GET would not tell";
        }
    }

    private static void require(RedisNode master, String setting, String wanted, @Nullable String actual) {
        if (!wanted.equals(actual)) {
            throw new IllegalStateException("Redis at " + master.getAddr() + " could lose thumbs: " + setting
                    + " must be " + wanted + ", not " + actual
                    + ". Change it, or accept the risk with thumbs.redis.waive-checks=true");
        }
    }

    private static Collection<? extends RedisNode> masters(RedissonClient redis, RedisSettings settings) {
        return switch (settings.mode()) {
            case STANDALONE -> List.of(redis.getRedisNodes(RedisNodes.SINGLE).getInstance());
            case SENTINEL ->
                List.of(redis.getRedisNodes(RedisNodes.SENTINEL_MASTER_SLAVE).getMaster());
            case CLUSTER -> redis.getRedisNodes(RedisNodes.CLUSTER).getMasters();
        };
    }
}
