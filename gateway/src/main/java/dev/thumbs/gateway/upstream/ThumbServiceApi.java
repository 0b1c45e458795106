package dev.thumbs.gateway.upstream;

import dev.thumbs.common.api.Answer;
import dev.thumbs.common.api.AskBatch;
import dev.thumbs.common.api.Internal;
import dev.thumbs.common.client.CallPolicy;
import dev.thumbs.common.drops.DropApi;
import java.util.List;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;
import reactor.core.publisher.Mono;

/** The batches that the gateway sends to thumb-service. Each is answered item by item, in order. */
@HttpExchange("http://" + Internal.THUMB_SERVICE)
@CallPolicy(timeoutMillis = AskBatch.DEADLINE_MILLIS + AskBatch.SKEW_MILLIS)
public interface ThumbServiceApi {

    @PostExchange(Internal.ASKS)
    Mono<List<Answer>> write(@RequestBody AskBatch writes);

    @PostExchange(Internal.ASKS)
    @CallPolicy(timeoutMillis = 2500, repeatable = true)
    Mono<List<Answer>> read(@RequestBody AskBatch reads);

    @PostExchange(DropApi.CLAIMS)
    Mono<List<DropApi.ClaimAnswer>> claim(@RequestBody DropApi.ClaimBatch claims);

    @PostExchange(DropApi.REMAINING)
    @CallPolicy(timeoutMillis = 2500, repeatable = true)
    Mono<List<Long>> remaining(@RequestBody List<Long> dropIds);
}
