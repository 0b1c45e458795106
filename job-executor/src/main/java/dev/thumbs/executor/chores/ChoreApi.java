package dev.thumbs.executor.chores;

import dev.thumbs.common.api.Chore;
import dev.thumbs.common.api.Internal;
import dev.thumbs.common.client.CallPolicy;
import java.util.List;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** blog-service's side of the chores; {@link Chore} describes each route. */
@HttpExchange("http://" + Internal.BLOG_SERVICE)
@CallPolicy(timeoutMillis = 15_000, repeatable = true)
interface ChoreApi {

    String ONE = Chore.PATH + "/{id}";

    @GetExchange(Chore.PATH)
    @CallPolicy(timeoutMillis = 3000, repeatable = true)
    List<Chore> after(@RequestParam long after);

    @PostExchange(ONE + Chore.SWEEP)
    boolean sweep(@PathVariable long id);

    @GetExchange(ONE + Chore.THUMBS)
    List<Chore.Thumb> thumbsAfter(
            @PathVariable long id, @RequestParam long at, @RequestParam long blogId, @RequestParam int limit);

    @PostExchange(ONE + Chore.DONE)
    void end(@PathVariable long id);

    @PostExchange(Chore.EXPIRE_CHANGES)
    boolean expireChanges();
}
