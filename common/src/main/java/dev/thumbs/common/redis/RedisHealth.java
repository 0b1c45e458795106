package dev.thumbs.common.redis;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.ArrayList;
import java.util.List;
import org.redisson.client.RedisException;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/** DOWN while Redis is out of reach; DEGRADED while it fails a check that it passed at start, or lacks replicas. */
final class RedisHealth implements HealthIndicator, MeterBinder {

    private final Buckets buckets;
    private final RedisChecks checks;

    RedisHealth(Buckets buckets, RedisChecks checks) {
        this.buckets = buckets;
        this.checks = checks;
    }

    @Override
    public Health health() {
        try {
            long pending =
                    buckets.status().stream().mapToLong(Buckets.Status::pending).sum();
            List<String> faults = faults();
            Health.Builder health = faults.isEmpty()
                    ? Health.up()
                    : Health.status("DEGRADED").withDetail("reason", String.join(" ", faults));
            return health.withDetail("pending", pending).build();
        } catch (RedisFailure | RedisException failure) {
            return Health.down()
                    .withDetail(
                            "reason", String.valueOf(RedisFailure.of(failure).getMessage()))
                    .build();
        }
    }

    /** Micrometer reports NaN while Redis is out of reach. */
    @Override
    public void bindTo(MeterRegistry registry) {
        Gauge.builder("thumbs.redis.faults", () -> faults().size())
                .description("Checks of Redis's settings and replicas that fail")
                .register(registry);
    }

    private List<String> faults() {
        List<String> faults = new ArrayList<>(checks.faults());
        if (checks.lacksReplicas()) {
            faults.add("A Redis master has fewer replicas than thumbs.redis.replicas, so its writes get 503.");
        }
        return faults;
    }
}
