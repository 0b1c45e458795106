package dev.thumbs.executor.chores;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.api.ThumbState;
import dev.thumbs.common.client.CallPolicy;
import java.util.List;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** thumb-service's side of a purge. */
@HttpExchange("http://" + Internal.THUMB_SERVICE)
interface StateApi {

    @PostExchange(Internal.STATES)
    @CallPolicy(timeoutMillis = 5000)
    void set(@RequestBody List<ThumbState> states);
}
