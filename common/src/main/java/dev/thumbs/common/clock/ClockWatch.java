package dev.thumbs.common.clock;

import dev.thumbs.common.clock.PeerClock.Peer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Measures other machines' clocks twice a second, and shows their skew in health and as a metric. */
public final class ClockWatch implements HealthIndicator, MeterBinder, SmartInitializingSingleton, AutoCloseable {

    /** The bean's name, from which Actuator takes the name {@code clock}. */
    public static final String BEAN = "clockHealthIndicator";

    /** Clocks that are this close count as agreeing. */
    public static final long TOLERANCE_MILLIS = 500;

    private static final long PERIOD_MILLIS = 500;

    private final List<PeerClock> clocks;
    private final List<Peer> peers;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("clock-watch-"));

    public ClockWatch(List<PeerClock> clocks) {
        this.clocks = clocks;
        this.peers = clocks.stream().map(clock -> clock.peer).distinct().toList();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A measurement never fails.
    public void afterSingletonsInstantiated() {
        timer.scheduleWithFixedDelay(() -> clocks.forEach(PeerClock::measure), 0, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public Health health() {
        String reason = peers.stream()
                .filter(peer -> Math.abs(skewMillis(peer)) > TOLERANCE_MILLIS)
                .map(peer -> describe(peer, skewMillis(peer)))
                .collect(Collectors.joining(" "));
        return reason.isEmpty()
                ? Health.up().build()
                : Health.status("DEGRADED").withDetail("reason", reason).build();
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        for (Peer peer : peers) {
            Gauge.builder("thumbs.clock.skew.seconds", () -> skewMillis(peer) / 1000.0)
                    .description("How far the peer's clock is ahead of this service's")
                    .tag("peer", peer.name().toLowerCase(Locale.ROOT))
                    .register(registry);
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    /** A cluster has a clock for each master. The furthest one counts. */
    private long skewMillis(Peer peer) {
        return clocks.stream()
                .filter(clock -> clock.peer == peer)
                .map(PeerClock::skewMillis)
                .max(Comparator.comparingLong(Math::abs))
                .orElseThrow();
    }

    private static String describe(Peer peer, long skewMillis) {
        return String.format(
                Locale.ROOT,
                "%s's clock is %.1f s %s this service's.",
                peer.title,
                Math.abs(skewMillis) / 1000.0,
                skewMillis > 0 ? "ahead of" : "behind");
    }
}
