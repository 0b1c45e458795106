package dev.thumbs.gateway.auth;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.client.CallPolicy;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import reactor.core.publisher.Mono;

@HttpExchange("http://" + Internal.BLOG_SERVICE)
interface RestrictionApi {

    @GetExchange(Restriction.PATH)
    @CallPolicy(timeoutMillis = 5000, repeatable = true)
    Mono<Restriction.Update> after(@RequestParam long after);
}
