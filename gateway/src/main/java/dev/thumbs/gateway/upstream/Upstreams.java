package dev.thumbs.gateway.upstream;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.client.ServiceClients;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/** Reports how many instances of each service answer. */
@Component
final class Upstreams implements HealthIndicator, SmartInitializingSingleton {

    private static final List<String> SERVICES =
            List.of(Internal.BLOG_SERVICE, Internal.JOB_EXECUTOR, Internal.THUMB_SERVICE);

    private final ServiceClients clients;
    private final MeterRegistry meters;

    Upstreams(ServiceClients clients, MeterRegistry meters) {
        this.clients = clients;
        this.meters = meters;
    }

    /** This also starts the load balancers, which would block an event loop if a request had to. */
    @Override
    public void afterSingletonsInstantiated() {
        for (String name : SERVICES) {
            Gauge.builder(
                            "thumbs.gateway.upstream.instances",
                            clients.service(name).loadBalancer()::answering)
                    .tag("upstream", name)
                    .register(meters);
        }
    }

    /** A missing service shows as DEGRADED. The gateway itself stays UP: restarting it would mend nothing. */
    @Override
    public Health health() {
        Health.Builder health = Health.up();
        for (String name : SERVICES) {
            long answering = clients.service(name).loadBalancer().answering();
            health.withDetail(name, answering);
            if (answering == 0) {
                health.status("DEGRADED");
            }
        }
        return health.build();
    }
}
