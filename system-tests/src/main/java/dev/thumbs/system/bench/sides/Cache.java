package dev.thumbs.system.bench.sides;

import dev.thumbs.common.model.Partitions;
import dev.thumbs.common.redis.Keys;
import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.Secret;
import java.util.stream.IntStream;
import redis.clients.jedis.Jedis;

/** A look into the platform's single Redis. */
public final class Cache implements AutoCloseable {

    private final Keys keys = new Keys("thumbs:", new Partitions(Partitions.DEFAULT));
    private final Jedis redis;

    public Cache(Platform platform) {
        redis = new Jedis(platform.url().getHost(), platform.member("redis").port());
        redis.auth(platform.secret(Secret.REDIS));
    }

    /** The thumbs in a user's record. One more field holds the record's floor. */
    public long cachedThumbs(long userId) {
        long fields = redis.hlen(keys.record(userId));
        if (fields == 0) {
            throw new IllegalStateException("Redis holds no record of user " + userId + ".");
        }
        return fields - 1;
    }

    /** The size of a user's record, with its key. */
    public long recordBytes(long userId) {
        return redis.memoryUsage(keys.record(userId), 0);
    }

    public boolean hasSealedBucket() {
        return redis.exists(IntStream.range(0, Partitions.DEFAULT)
                        .mapToObj(keys::sealed)
                        .toArray(String[]::new))
                > 0;
    }

    public double usedMegabytes() {
        return Long.parseLong(info("memory", "used_memory")) / 1e6;
    }

    public String version() {
        return "Redis " + info("server", "redis_version");
    }

    private String info(String section, String name) {
        return redis.info(section)
                .lines()
                .filter(line -> line.startsWith(name + ":"))
                .findFirst()
                .orElseThrow()
                .substring(name.length() + 1);
    }

    @Override
    public void close() {
        redis.close();
    }
}
