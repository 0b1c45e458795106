package dev.thumbs.common.client;

import dev.thumbs.common.api.AdminAction;
import dev.thumbs.common.api.Applied;
import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.api.Chunk;
import dev.thumbs.common.api.Internal;
import dev.thumbs.common.api.Lookup;
import dev.thumbs.common.api.Pulse;
import dev.thumbs.common.api.Recount;
import java.util.List;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;
import tools.jackson.databind.JsonNode;

/** blog-service's thumb rows, counts, fences and audit record. Each call throws a 503 problem while it is away. */
@HttpExchange("http://" + Internal.BLOG_SERVICE)
@CallPolicy(timeoutMillis = 60_000, repeatable = true)
public interface Ledger {

    /** For a user who is waiting: it leaves their write time to meet its deadline. */
    @PostExchange(Internal.LOOKUPS)
    @CallPolicy(timeoutMillis = 1200, repeatable = true)
    Lookup.Result lookUp(@RequestBody Lookup lookup);

    /** One slow answer should not fail an hour's run. */
    @PostExchange(Internal.LOOKUPS)
    Lookup.Result lookUpForJob(@RequestBody Lookup lookup);

    @GetExchange(Internal.FENCES)
    @CallPolicy(timeoutMillis = 1200, repeatable = true)
    long[] fences();

    @PostExchange(Pulse.PATH)
    @CallPolicy(timeoutMillis = 5000, repeatable = true)
    Pulse pulse(@RequestBody long seen);

    @PostExchange(Internal.CHUNKS)
    @CallPolicy(timeoutMillis = 15_000)
    Applied apply(@RequestBody List<Chunk> chunks);

    /** Call it before the action, so that none goes unrecorded. */
    @PostExchange(AdminAction.PATH)
    @CallPolicy(timeoutMillis = 15_000, repeatable = true)
    void audit(@RequestBody AdminAction action);

    @PostExchange(Recount.PAGES)
    Recount.Page recount(@RequestBody Recount next);

    /** Sets a blog's count and heat to its rows, and its times in the future to the present. */
    @PostExchange(Recount.REPAIRS)
    BlogCount repair(@RequestBody long blogId);

    @GetExchange("/api/blogs/trending?limit=100")
    JsonNode trending();
}
