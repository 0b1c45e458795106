package dev.thumbs.system.model;

import dev.thumbs.common.client.Connections;
import dev.thumbs.common.client.LeastBusyLoadBalancer;
import dev.thumbs.common.client.Ledger;
import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.common.clock.PeerClock;
import dev.thumbs.common.model.Partitions;
import dev.thumbs.common.redis.Buckets;
import dev.thumbs.common.redis.ChangeTime;
import dev.thumbs.common.redis.CountCache;
import dev.thumbs.common.redis.Keys;
import dev.thumbs.common.redis.PurgeMarks;
import dev.thumbs.common.redis.RedisClock;
import dev.thumbs.common.redis.RedisConnections;
import dev.thumbs.common.redis.RedisSettings;
import dev.thumbs.common.redis.Scripts;
import dev.thumbs.deploy.platform.Secret;
import dev.thumbs.executor.sync.SealedBuckets;
import dev.thumbs.system.harness.Site;
import dev.thumbs.thumb.counts.Counts;
import dev.thumbs.thumb.state.BacklogSettings;
import dev.thumbs.thumb.state.LiveStates;
import dev.thumbs.thumb.state.QuietWrites;
import dev.thumbs.thumb.state.RecordLoads;
import dev.thumbs.thumb.state.WriteCalls;
import dev.thumbs.thumb.thumbs.Snapshots;
import dev.thumbs.thumb.thumbs.Thumbs;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.util.concurrent.CompletableFuture;
import org.redisson.api.RedissonClient;
import org.springframework.cloud.client.DefaultServiceInstance;
import org.springframework.cloud.loadbalancer.support.ServiceInstanceListSuppliers;

/**
 * The services' real scripts and classes, wired by hand to the platform's Redis and blog-service. Its keys have a prefix
 * of their own, so the platform's executors leave its buckets alone and a test decides when each step happens.
 */
final class Rig implements AutoCloseable {

    private static final String PREFIX = "rig:";

    final Keys keys = new Keys(PREFIX, new Partitions(Partitions.DEFAULT));
    final RedissonClient redis;
    final Scripts scripts;
    final Ledger ledger;
    final LiveStates states;
    final QuietWrites quietWrites;
    final PurgeMarks marks;
    final RecordLoads records;
    final CountCache countCache;
    final SealedBuckets sealed;
    final Buckets buckets;
    private final Connections connections = new Connections();
    private final LeastBusyLoadBalancer blogService;

    Rig(Site site) {
        RedisSettings settings = settings(site);
        BacklogSettings backlog = new BacklogSettings(1_000_000);
        redis = RedisConnections.open(settings);
        scripts = new Scripts(redis, settings, keys.partitions());
        int port = site.platform().member("blog-service").port();
        blogService = new LeastBusyLoadBalancer(
                ServiceInstanceListSuppliers.from(
                        "blog-service", new DefaultServiceInstance("only", "blog-service", "127.0.0.1", port, false)),
                connections::probe);
        ledger = new ServiceClients(
                        connections.webClient(),
                        name -> blogService,
                        site.platform().secret(Secret.SERVICE),
                        Clock.systemUTC())
                .create(Ledger.class);
        Clock own = Clock.systemUTC();
        RedisClock clock = new RedisClock(scripts, keys, own);
        ChangeTime time = new ChangeTime(own, clock, new PeerClock(PeerClock.Peer.MYSQL, own, CompletableFuture::new));
        WriteCalls writeCalls = new WriteCalls(keys, clock, time, backlog);
        marks = new PurgeMarks(scripts, keys, clock, time);
        states = new LiveStates(scripts, keys, writeCalls);
        quietWrites = new QuietWrites(scripts, keys, writeCalls);
        records = new RecordLoads(scripts, keys);
        countCache = new CountCache(scripts, keys, clock);
        sealed = new SealedBuckets(scripts, keys);
        buckets = new Buckets(scripts, keys);
    }

    static RedisSettings settings(Site site) {
        return new RedisSettings(
                RedisSettings.Mode.STANDALONE,
                site.platform().redisNodes(),
                "",
                null,
                site.platform().secret(Secret.REDIS),
                null,
                false,
                PREFIX,
                null,
                false);
    }

    /** A thumb-service with an empty local cache. */
    Thumbs newService() {
        SimpleMeterRegistry metrics = new SimpleMeterRegistry();
        Counts counts = new Counts(countCache, metrics);
        return new Thumbs(counts, new Snapshots(ledger, counts, records, Clock.systemUTC(), metrics), states);
    }

    void delete(String pattern) {
        redis.getKeys().deleteByPattern(PREFIX + pattern);
    }

    @Override
    public void close() {
        delete("*");
        redis.shutdown();
        blogService.close();
        connections.close();
    }
}
