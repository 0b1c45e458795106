package dev.thumbs.thumb.bulk;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.client.CallPolicy;
import java.util.Map;
import java.util.Set;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** Asks blog-service which users are blocked or erased. The gateway checks only a request's caller. */
@HttpExchange("http://" + Internal.BLOG_SERVICE)
interface RestrictedUsers {

    @PostExchange(Internal.RESTRICTED_USERS)
    @CallPolicy(timeoutMillis = 3000, repeatable = true)
    Map<Long, Restriction> among(@RequestBody Set<Long> userIds);
}
