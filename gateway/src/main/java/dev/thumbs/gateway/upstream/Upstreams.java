package dev.thumbs.gateway.upstream;

import dev.thumbs.common.api.Internal;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.cloud.client.discovery.DiscoveryClient;
import org.springframework.stereotype.Component;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Keeps each service's instances in step with Nacos, on a thread of its own, so that no request waits for it. */
@Component
public final class Upstreams implements HealthIndicator {

    private static final Logger LOG = LoggerFactory.getLogger(Upstreams.class);

    /** Nacos pushes changes to its client, so a refresh reads local memory. */
    private static final long REFRESH_MILLIS = 250;

    private final DiscoveryClient discovery;
    private final Map<String, Upstream> services = new TreeMap<>();
    private final Scheduler refresher = Schedulers.newSingle("discovery", true);

    Upstreams(DiscoveryClient discovery, Scheduler eventLoops, MeterRegistry meters) {
        this.discovery = discovery;
        for (String name : List.of(Internal.THUMB_SERVICE, Internal.BLOG_SERVICE, Internal.JOB_EXECUTOR)) {
            Upstream upstream = new Upstream(name, eventLoops);
            services.put(name, upstream);
            Gauge.builder("thumbs.gateway.upstream.instances", upstream::answering)
                    .tag("upstream", name)
                    .register(meters);
        }
    }

    public Upstream named(String service) {
        return Objects.requireNonNull(services.get(service), service);
    }

    /** A missing service shows as DEGRADED. The gateway itself stays UP: restarting it would mend nothing. */
    @Override
    public Health health() {
        boolean whole = services.values().stream().allMatch(upstream -> upstream.answering() > 0);
        Health.Builder health = whole ? Health.up() : Health.status("DEGRADED");
        services.forEach((name, upstream) -> health.withDetail(name, upstream.answering()));
        return health.build();
    }

    @PostConstruct
    void start() {
        refresh();
        refresher.schedulePeriodically(this::refresh, REFRESH_MILLIS, REFRESH_MILLIS, TimeUnit.MILLISECONDS);
    }

    @PreDestroy
    void stop() {
        refresher.dispose();
    }

    private void refresh() {
        services.forEach((name, upstream) -> {
            try {
                upstream.update(discovery.getInstances(name).stream()
                        .map(instance -> new InetSocketAddress(instance.getHost(), instance.getPort()))
                        .collect(Collectors.toSet()));
            } catch (RuntimeException nacosAway) {
                LOG.debug("Keeping the last known instances of {}", name, nacosAway);
            }
        });
    }
}
