package dev.thumbs.common.clock;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.client.CallPolicy;
import org.springframework.web.service.annotation.GetExchange;
import reactor.core.publisher.Mono;

/** The stores' clocks in epoch milliseconds, for services that don't talk to that store themselves. */
@CallPolicy(timeoutMillis = 3000, repeatable = true)
public interface ClockApi {

    String PATH = "/internal/clock";

    @GetExchange("http://" + Internal.THUMB_SERVICE + PATH)
    Mono<Long> redisMillis();

    @GetExchange("http://" + Internal.BLOG_SERVICE + PATH)
    Mono<Long> mysqlMillis();
}
