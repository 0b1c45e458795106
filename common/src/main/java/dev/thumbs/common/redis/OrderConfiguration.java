package dev.thumbs.common.redis;

import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.common.clock.ClockApi;
import dev.thumbs.common.clock.ClockWatch;
import dev.thumbs.common.clock.PeerClock;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What gives changes their order and their times, for the services that write to Redis. */
@Configuration(proxyBeanMethods = false)
class OrderConfiguration {

    @Bean
    RedisClock redisClock(Scripts scripts, Keys keys, Clock clock) {
        return new RedisClock(scripts, keys, clock);
    }

    @Bean
    PeerClock mysqlClock(ServiceClients clients, Clock clock) {
        ClockApi api = clients.create(ClockApi.class);
        return new PeerClock(
                PeerClock.Peer.MYSQL, clock, () -> api.mysqlMillis().toFuture());
    }

    @Bean(ClockWatch.BEAN)
    ClockWatch clockWatch(RedisClock redis, PeerClock mysql) {
        List<PeerClock> clocks = new ArrayList<>(redis.all());
        clocks.add(mysql);
        return new ClockWatch(clocks);
    }

    @Bean
    ChangeTime changeTime(Clock clock, RedisClock redis, PeerClock mysql) {
        return new ChangeTime(clock, redis, mysql);
    }

    @Bean
    PurgeMarks purgeMarks(Scripts scripts, Keys keys, RedisClock clock, ChangeTime time) {
        return new PurgeMarks(scripts, keys, clock, time);
    }
}
