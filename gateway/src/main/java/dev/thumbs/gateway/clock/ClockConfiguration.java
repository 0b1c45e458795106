package dev.thumbs.gateway.clock;

import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.common.clock.ClockApi;
import dev.thumbs.common.clock.ClockWatch;
import dev.thumbs.common.clock.PeerClock;
import dev.thumbs.common.clock.PeerClock.Peer;
import java.time.Clock;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The gateway talks to neither store, so it learns their times from the services that do. */
@Configuration(proxyBeanMethods = false)
class ClockConfiguration {
    private final ClockApi api;
    private final Clock own;

    ClockConfiguration(ServiceClients clients, Clock own) {
        this.api = clients.create(ClockApi.class);
        this.own = own;
    }

    @Bean
    DeadlineClock deadlineClock() {
        return new DeadlineClock(
                new PeerClock(Peer.REDIS, own, () -> api.redisMillis().toFuture()));
    }

    @Bean(ClockWatch.BEAN)
    ClockWatch clockWatch(DeadlineClock deadlines) {
        PeerClock mysql = new PeerClock(Peer.MYSQL, own, () -> api.mysqlMillis().toFuture());
        return new ClockWatch(List.of(deadlines.redis, mysql));
    }
}
