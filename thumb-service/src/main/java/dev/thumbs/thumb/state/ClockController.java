package dev.thumbs.thumb.state;

import dev.thumbs.common.clock.ClockApi;
import dev.thumbs.common.redis.RedisClock;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Tells the gateway Redis's time, by which it sets deadlines. */
@RestController
class ClockController {
    private final RedisClock redis;

    ClockController(RedisClock redis) {
        this.redis = redis;
    }

    @GetMapping(ClockApi.PATH)
    long redisMillis() {
        return redis.millis();
    }
}
