package dev.thumbs.thumb.bulk;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.thumbs.common.api.AdminAction;
import dev.thumbs.common.api.AskBatch;
import dev.thumbs.common.api.Internal;
import dev.thumbs.common.api.Lookup;
import dev.thumbs.common.api.ThumbState;
import dev.thumbs.common.client.Ledger;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.redis.RedisFailure;
import dev.thumbs.thumb.state.QuietWrites;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** Sets many states at once, for migrations, server-side callers and purges. */
@RestController
class BulkController {

    private static final int MAX_ITEMS = 10_000;

    record Outcomes(List<Outcome> items) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Outcome(String outcome, @Nullable String detail) {
        static final Outcome ACCEPTED = new Outcome("accepted", null);
    }

    private final QuietWrites writes;
    private final Ledger ledger;
    private final Clock clock;

    BulkController(QuietWrites writes, Ledger ledger, Clock clock) {
        this.writes = writes;
        this.ledger = ledger;
        this.clock = clock;
    }

    @PostMapping("/api/admin/thumbs")
    Outcomes setItems(
            Caller admin, @RequestBody List<JsonNode> items, @RequestHeader(Internal.DEADLINE_HEADER) long callerLeaves)
            throws InterruptedException {
        if (items.size() > MAX_ITEMS) {
            throw Problem.badRequest("too_many_items", "Send at most " + MAX_ITEMS + " items at a time.");
        }
        Instant now = clock.instant();
        List<Outcome> outcomes = new ArrayList<>();
        Map<Integer, ThumbState> valid = new LinkedHashMap<>();
        for (JsonNode item : items) {
            try {
                valid.put(outcomes.size(), StateItem.read(item, now));
                outcomes.add(Outcome.ACCEPTED);
            } catch (Problem invalid) {
                outcomes.add(new Outcome("invalid", invalid.getMessage()));
            }
        }
        long[] blogIds =
                valid.values().stream().mapToLong(ThumbState::blogId).distinct().toArray();
        Set<Long> gone = ledger.lookUp(Lookup.ofCounts(blogIds)).gone();
        List<ThumbState> states = new ArrayList<>();
        valid.forEach((position, state) -> {
            if (gone.contains(state.blogId())) {
                Problem unknown = Problem.unknownBlog(state.blogId());
                outcomes.set(position, new Outcome(unknown.code(), unknown.getMessage()));
            } else {
                states.add(state);
            }
        });
        if (!states.isEmpty()) {
            String detail = states.size() + " of " + items.size();
            ledger.audit(new AdminAction(
                    admin.userId(), AdminAction.Kind.SET_THUMBS, states.get(0).userId(), detail));
        }
        set(states, callerLeaves);
        return new Outcomes(outcomes);
    }

    @PostMapping(Internal.STATES)
    void set(@RequestBody List<ThumbState> states, @RequestHeader(Internal.DEADLINE_HEADER) long callerLeaves)
            throws InterruptedException {
        long deadline = Math.min(clock.millis() + AskBatch.DEADLINE_MILLIS, callerLeaves - AskBatch.SKEW_MILLIS);
        try {
            writes.set(states, deadline);
        } catch (RedisFailure failure) {
            // As for a user's write: no script may land after its caller has been told of a failure.
            Thread.sleep(Math.max(0, deadline + AskBatch.SKEW_MILLIS - clock.millis()));
            throw failure;
        }
    }
}
