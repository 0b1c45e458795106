package dev.thumbs.common.restrictions;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.client.CallPolicy;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.PostExchange;
import reactor.core.publisher.Mono;

/** blog-service has the restrictions, and thumb-service a copy for gateways that start while blog-service is away. */
@CallPolicy(timeoutMillis = 5000, repeatable = true)
public interface RestrictionApi {

    @GetExchange("http://" + Internal.BLOG_SERVICE + Restriction.PATH)
    Mono<Restriction.Update> changes(@RequestParam long after, @RequestParam long mark);

    @GetExchange("http://" + Internal.THUMB_SERVICE + Restriction.PATH)
    Mono<Restriction.Update> copy();

    /** Has an instance catch up now, ahead of its next poll. */
    @PostExchange("http://" + Internal.THUMB_SERVICE + Restriction.PATH)
    @CallPolicy(timeoutMillis = 1000, repeatable = true)
    Mono<Void> refreshCopy();
}
