package dev.thumbs.thumb.backlog;

import dev.thumbs.common.redis.Buckets;
import dev.thumbs.thumb.state.BacklogSettings;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.function.ToDoubleFunction;
import org.springframework.stereotype.Component;

/** The backlog's gauges. They are here, not in the executors, as they matter most when those are down. */
@Component
class BacklogMetrics implements MeterBinder {

    private final Buckets buckets;
    private final BacklogSettings settings;

    BacklogMetrics(Buckets buckets, BacklogSettings settings) {
        this.buckets = buckets;
        this.settings = settings;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        gauge(registry, "thumbs.backlog.pending", Backlog::pending);
        gauge(registry, "thumbs.backlog.set.aside", Backlog::setAside);
        gauge(registry, "thumbs.backlog.age.seconds", backlog -> backlog.oldestAgeMillis() / 1000.0);
        gauge(
                registry,
                "thumbs.backlog.unreachable.partitions",
                backlog -> backlog.unreachable().size());
        Gauge.builder("thumbs.backlog.limit", settings::limit).register(registry);
    }

    /** Micrometer reports NaN while all of Redis is out of reach. */
    private void gauge(MeterRegistry registry, String name, ToDoubleFunction<Backlog> value) {
        Gauge.builder(name, () -> value.applyAsDouble(Backlog.read(buckets))).register(registry);
    }
}
