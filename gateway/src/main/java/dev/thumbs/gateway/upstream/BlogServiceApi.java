package dev.thumbs.gateway.upstream;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.client.CallPolicy;
import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.drops.DropApi;
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;
import reactor.core.publisher.Mono;

/** What the gateway reads from blog-service on behalf of many requests at once. */
@HttpExchange("http://" + Internal.BLOG_SERVICE)
@CallPolicy(timeoutMillis = 5000, repeatable = true)
public interface BlogServiceApi {

    @GetExchange("/api/blogs")
    Mono<ResponseEntity<byte[]>> newest(@RequestParam int limit);

    @PostExchange(DropApi.LOOKUPS)
    @CallPolicy(timeoutMillis = 2000, repeatable = true)
    Mono<List<Drop>> drops(@RequestBody List<Long> dropIds);
}
