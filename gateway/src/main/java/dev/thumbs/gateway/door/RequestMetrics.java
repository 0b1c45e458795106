package dev.thumbs.gateway.door;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.LongStream;
import org.springframework.stereotype.Component;

/** Times requests by route and status. Nothing that a caller chooses becomes a label. */
@Component
final class RequestMetrics {

    private static final int STATUSES = 1000;
    private static final Duration[] BUCKETS = LongStream.of(1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final MeterRegistry meters;
    private final AtomicReferenceArray<Timer> timers = new AtomicReferenceArray<>(Route.values().length * STATUSES);

    RequestMetrics(MeterRegistry meters) {
        this.meters = meters;
    }

    @SuppressWarnings("EnumOrdinal") // The index never leaves this class.
    void record(Route route, int status, long nanos) {
        int index = route.ordinal() * STATUSES + status;
        Timer timer = timers.get(index);
        if (timer == null) {
            timer = Timer.builder("thumbs.gateway.requests")
                    .tag("route", route.name().toLowerCase(Locale.ROOT))
                    .tag("status", Integer.toString(status))
                    .serviceLevelObjectives(BUCKETS)
                    .register(meters);
            timers.set(index, timer);
        }
        timer.record(nanos, TimeUnit.NANOSECONDS);
    }
}
