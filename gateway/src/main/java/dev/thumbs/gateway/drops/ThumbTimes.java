package dev.thumbs.gateway.drops;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.client.CallPolicy;
import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.common.drops.DropApi;
import dev.thumbs.gateway.batching.Batcher;
import dev.thumbs.gateway.batching.Batchers;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;
import reactor.core.publisher.Mono;

/** When users thumbed, for the drops that are limited to early thumbers. Only MySQL keeps those times. */
@Component
final class ThumbTimes {

    private static final int MAX_BATCH = 500;
    private static final int TRIES = 6;
    private static final Duration PAUSE = Duration.ofMillis(400);

    @HttpExchange("http://" + Internal.BLOG_SERVICE)
    @CallPolicy(timeoutMillis = 2000, repeatable = true)
    public interface Api {
        @PostExchange(DropApi.THUMB_TIMES)
        Mono<List<Long>> times(@RequestBody List<DropApi.Thumb> thumbs);
    }

    private final Batcher<DropApi.Thumb, Long> lookups;

    ThumbTimes(Batchers batchers, ServiceClients clients) {
        this.lookups = batchers.open("thumb_times", MAX_BATCH, clients.create(Api.class)::times);
    }

    /** The time of a thumb that is known to exist. It waits a moment for the sync, and is empty if that is behind. */
    Mono<Long> of(long userId, long blogId) {
        return lookups.submit(new DropApi.Thumb(userId, blogId))
                .filter(time -> time != DropApi.UNKNOWN)
                .repeatWhenEmpty(misses -> misses.take(TRIES - 1).delayElements(PAUSE));
    }
}
