package dev.thumbs.executor.reconcile;

import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.api.Lookup;
import dev.thumbs.common.client.Ledger;
import dev.thumbs.common.redis.CountCache;
import dev.thumbs.common.redis.Keys;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * A cached count is one that MySQL has had. The cache is read first, so MySQL can only be at the same version, where
 * the counts must agree, or at a later one, where the cache is merely behind.
 */
@Component
@Order(2)
class CachedCounts implements Check {

    private static final int BATCH = 200;

    private final CachedKeys cachedKeys;
    private final CountCache cache;
    private final Keys keys;
    private final Ledger ledger;

    CachedCounts(CachedKeys cachedKeys, CountCache cache, Keys keys, Ledger ledger) {
        this.cachedKeys = cachedKeys;
        this.cache = cache;
        this.keys = keys;
        this.ledger = ledger;
    }

    @Override
    public String kind() {
        return "cached counts";
    }

    @Override
    public void run(Inspection inspection) throws InterruptedException {
        cachedKeys.walk(keys.everyCount(), BATCH, inspection, blogIds -> compare(blogIds, inspection));
    }

    /** A count from the lost time has a version that would keep the real ones out. */
    @Override
    public void recoverFromRewind(Inspection inspection) {
        cachedKeys.evictAll(keys.everyCount());
    }

    private void compare(List<Long> blogIds, Inspection inspection) {
        List<BlogCount> found = cache.read(blogIds, failure -> {
            throw failure;
        });
        Map<Long, BlogCount> cached = found.stream().collect(Collectors.toMap(BlogCount::blogId, count -> count));
        long[] ids = blogIds.stream().mapToLong(Long::longValue).toArray();
        for (BlogCount stored : ledger.lookUpForJob(Lookup.ofCounts(ids)).counts()) {
            BlogCount count = cached.get(stored.blogId());
            if (count != null && count.version() >= stored.version() && !count.equals(stored)) {
                inspection.drift(
                        "blog %d was cached as %d at version %d, and stored as %d at version %d"
                                .formatted(
                                        count.blogId(),
                                        count.count(),
                                        count.version(),
                                        stored.count(),
                                        stored.version()),
                        () -> cachedKeys.evict(keys.count(count.blogId())));
            }
        }
    }
}
