package dev.thumbs.common.redis;

import dev.thumbs.common.client.Ledger;
import dev.thumbs.common.model.Partitions;
import org.redisson.api.RedissonClient;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;

/** Redis, for thumb-service and job-executor. */
@AutoConfiguration
@ConditionalOnClass(name = "org.redisson.Redisson")
@EnableConfigurationProperties(RedisSettings.class)
public class RedisConfiguration {

    @Bean(destroyMethod = "shutdown")
    RedissonClient redisson(RedisSettings settings) {
        return RedisConnections.open(settings);
    }

    @Bean
    Keys keys(RedisSettings settings, Partitions partitions) {
        return new Keys(settings.prefix(), partitions);
    }

    @Bean
    Scripts scripts(RedissonClient redis, RedisSettings settings, Keys keys, Ledger ledger) {
        RedisChecks.requireScriptFlags(redis, settings);
        RedisChecks.requireDurable(redis, settings);
        RedisChecks.requireSamePartitions(redis, keys, ledger);
        return new Scripts(redis, settings, keys.partitions());
    }

    @Bean
    Buckets buckets(Scripts scripts, Keys keys) {
        return new Buckets(scripts, keys);
    }

    @Bean
    CountCache countCache(Scripts scripts, Keys keys) {
        return new CountCache(scripts, keys);
    }

    @Bean
    HealthIndicator redisHealthIndicator(Buckets buckets) {
        return () -> {
            try {
                return Health.up()
                        .withDetail(
                                "pending",
                                buckets.status().stream()
                                        .mapToLong(Buckets.Status::pending)
                                        .sum())
                        .build();
            } catch (RedisFailure failure) {
                return Health.down()
                        .withDetail("cause", String.valueOf(failure.getMessage()))
                        .build();
            }
        };
    }
}
