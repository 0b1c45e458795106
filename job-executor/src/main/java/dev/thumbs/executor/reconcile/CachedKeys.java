package dev.thumbs.executor.reconcile;

import dev.thumbs.common.model.Ids;
import dev.thumbs.common.redis.Keys;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.redisson.api.RedissonClient;
import org.redisson.api.options.KeysScanOptions;
import org.springframework.stereotype.Component;

/** Walks and evicts the cache keys that end in a user's or a blog's id. */
@Component
class CachedKeys {

    private static final int SCAN_STEP = 1000;

    private final RedissonClient redis;
    private final Keys keys;

    CachedKeys(RedissonClient redis, Keys keys) {
        this.redis = redis;
        this.keys = keys;
    }

    /** Hands over the ids that the inspection's shard owns, in batches, resting after each. */
    void walk(String pattern, int batchSize, Inspection inspection, Consumer<List<Long>> check)
            throws InterruptedException {
        Set<Long> batch = new LinkedHashSet<>();
        for (String key : redis.getKeys()
                .getKeys(KeysScanOptions.defaults().pattern(pattern).chunkSize(SCAN_STEP))) {
            long id = Ids.parseOrZero(key, key.lastIndexOf(':') + 1, key.length());
            if (id != 0 && inspection.run().owns(keys.partitions().of(id)) && batch.add(id)) {
                if (batch.size() == batchSize) {
                    finish(batch, inspection, check);
                }
            }
        }
        if (!batch.isEmpty()) {
            finish(batch, inspection, check);
        }
    }

    private static void finish(Set<Long> batch, Inspection inspection, Consumer<List<Long>> check)
            throws InterruptedException {
        check.accept(List.copyOf(batch));
        inspection.checked(batch.size());
        batch.clear();
    }

    /** The one repair that can't race with the sync: a cache may vanish at any moment, and is rebuilt on demand. */
    void evict(String key) {
        redis.getKeys().delete(key);
    }

    void evictAll(String pattern) {
        redis.getKeys().unlinkByPattern(pattern);
    }
}
