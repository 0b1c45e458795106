package dev.thumbs.thumb.purges;

import dev.thumbs.common.api.Chore;
import dev.thumbs.common.api.Internal;
import dev.thumbs.common.client.CallPolicy;
import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Times;
import dev.thumbs.common.redis.ChangeTime;
import dev.thumbs.common.redis.PurgeMarks;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** Accepts a purge: first its place in the user's order, in Redis, and then the promise to carry it out, in MySQL. */
@RestController
class PurgeController {

    @HttpExchange("http://" + Internal.BLOG_SERVICE)
    interface PurgeApi {
        @PostExchange(Chore.PURGES)
        @CallPolicy(timeoutMillis = 6000)
        void store(@RequestBody Chore.Purge purge);
    }

    private final PurgeMarks marks;
    private final ChangeTime time;
    private final PurgeApi chores;

    PurgeController(PurgeMarks marks, ChangeTime time, ServiceClients clients) {
        this.marks = marks;
        this.time = time;
        this.chores = clients.create(PurgeApi.class);
    }

    /** An empty {@code since} is refused: it may be a time that got lost, and a purge can't be undone. */
    @DeleteMapping("/api/admin/users/{id}/thumbs")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void purge(
            Caller admin,
            @PathVariable String id,
            @RequestParam @Nullable String since,
            @RequestHeader(Internal.DEADLINE_HEADER) long deadline) {
        long userId = Ids.parse("id", id);
        Instant from = since == null ? Instant.EPOCH : Times.parse("since", since);
        long mark = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
        // If the chore is never stored, the mark does no harm, and job-executor clears it away.
        marks.put(new PurgeMarks.Mark(userId, mark), deadline);
        chores.store(new Chore.Purge(admin.userId(), userId, from, Instant.ofEpochMilli(time.millis()), mark));
    }
}
