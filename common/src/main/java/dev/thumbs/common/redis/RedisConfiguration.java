package dev.thumbs.common.redis;

import dev.thumbs.common.client.Ledger;
import dev.thumbs.common.model.Partitions;
import org.redisson.api.RedissonClient;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Redis, for thumb-service and job-executor. */
@AutoConfiguration
@ConditionalOnClass(name = "org.redisson.Redisson")
@EnableConfigurationProperties({RedisSettings.class, RedisSslSettings.class})
@Import(OrderConfiguration.class)
public class RedisConfiguration {

    @Bean(destroyMethod = "shutdown")
    RedissonClient redisson(RedisSettings settings, RedisSslSettings ssl, SslBundles bundles) {
        return RedisConnections.open(settings, ssl.bundle() == null ? null : bundles.getBundle(ssl.bundle()));
    }

    @Bean
    Keys keys(RedisSettings settings, Partitions partitions) {
        return new Keys(settings.prefix(), partitions);
    }

    @Bean
    Scripts scripts(RedissonClient redis, RedisSettings settings, Keys keys, Ledger ledger) {
        RedisChecks.requireDurable(redis, settings);
        RedisChecks.requireScriptsRun(redis, settings, keys);
        PartitionCount.requireUnchanged(redis, keys, ledger);
        return new Scripts(redis, settings, keys.partitions());
    }

    @Bean
    Buckets buckets(Scripts scripts, Keys keys) {
        return new Buckets(scripts, keys);
    }

    @Bean
    CountCache countCache(Scripts scripts, Keys keys, RedisClock clock) {
        return new CountCache(scripts, keys, clock);
    }

    @Bean
    RedisHealth redisHealthIndicator(Buckets buckets, RedissonClient redis, RedisSettings settings) {
        return new RedisHealth(buckets, new RedisChecks(redis, settings));
    }
}
