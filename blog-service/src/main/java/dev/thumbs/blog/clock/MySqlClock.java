package dev.thumbs.blog.clock;

import dev.thumbs.common.clock.ClockWatch;
import dev.thumbs.common.clock.PeerClock;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Compares this service's clock with MySQL's. */
@Configuration(proxyBeanMethods = false)
class MySqlClock {

    @Mapper
    interface TimeMapper {
        /** Epoch milliseconds, whatever the session's time zone is. */
        @Select("SELECT TIMESTAMPDIFF(MICROSECOND, '1970-01-01 00:00:00', UTC_TIMESTAMP(3)) DIV 1000")
        long now();
    }

    @Bean
    PeerClock mysqlPeerClock(TimeMapper mapper, Clock own) {
        return new PeerClock(PeerClock.Peer.MYSQL, own, () -> CompletableFuture.completedFuture(mapper.now()));
    }

    @Bean(ClockWatch.BEAN)
    ClockWatch clockWatch(PeerClock mysql) {
        return new ClockWatch(List.of(mysql));
    }
}
