package dev.thumbs.gateway.batching;

import dev.thumbs.common.api.Internal;
import dev.thumbs.gateway.limits.LiveLimits;
import dev.thumbs.gateway.upstream.InternalClient;
import dev.thumbs.gateway.upstream.Upstream;
import dev.thumbs.gateway.upstream.Upstreams;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import reactor.core.scheduler.Scheduler;

@Configuration(proxyBeanMethods = false)
class LaneConfiguration {

    @Bean
    Lane.Road road(
            InternalClient client,
            Upstreams upstreams,
            LiveLimits limits,
            Clock clock,
            Scheduler eventLoops,
            MeterRegistry meters) {
        Upstream thumbService = upstreams.named(Internal.THUMB_SERVICE);
        return new Lane.Road(client, thumbService, () -> limits.now().maxInFlight(), clock, eventLoops, meters);
    }
}
