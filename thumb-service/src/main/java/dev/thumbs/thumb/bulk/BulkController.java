package dev.thumbs.thumb.bulk;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.thumbs.common.api.AdminAction;
import dev.thumbs.common.api.Internal;
import dev.thumbs.common.api.Lookup;
import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.api.ThumbState;
import dev.thumbs.common.client.Ledger;
import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.redis.ChangeTime;
import dev.thumbs.thumb.state.QuietWrites;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** Sets many states at once, for migrations and server-side callers. */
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
    private final RestrictedUsers restricted;
    private final ChangeTime time;

    BulkController(QuietWrites writes, Ledger ledger, ServiceClients clients, ChangeTime time) {
        this.writes = writes;
        this.ledger = ledger;
        this.restricted = clients.create(RestrictedUsers.class);
        this.time = time;
    }

    @PostMapping("/api/admin/thumbs")
    Outcomes setItems(
            Caller admin, @RequestBody List<JsonNode> items, @RequestHeader(Internal.DEADLINE_HEADER) long callerLeaves)
            throws InterruptedException {
        if (items.size() > MAX_ITEMS) {
            throw Problem.badRequest("too_many_items", "Send at most " + MAX_ITEMS + " items at a time.");
        }
        items.forEach(StateItem::refuseUnknownMembers);
        Instant now = Instant.ofEpochMilli(time.millis());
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
        Set<Long> gone = goneBlogs(valid.values());
        Map<Long, Restriction> restrictions = restrictionsOfThumbers(valid.values());
        List<ThumbState> states = new ArrayList<>();
        valid.forEach((position, state) -> {
            Outcome outcome = judge(state, gone, restrictions);
            outcomes.set(position, outcome);
            if (outcome.equals(Outcome.ACCEPTED)) {
                states.add(state);
            }
        });
        if (!states.isEmpty()) {
            String detail = states.size() + " of " + items.size();
            ledger.audit(new AdminAction(
                    admin.userId(), AdminAction.Kind.SET_THUMBS, states.get(0).userId(), detail));
        }
        writes.set(states, callerLeaves);
        return new Outcomes(outcomes);
    }

    private Set<Long> goneBlogs(Collection<ThumbState> states) {
        long[] blogIds =
                states.stream().mapToLong(ThumbState::blogId).distinct().toArray();
        return ledger.lookUp(Lookup.ofCounts(blogIds)).gone();
    }

    private Map<Long, Restriction> restrictionsOfThumbers(Collection<ThumbState> states) {
        Set<Long> userIds = states.stream()
                .filter(ThumbState::thumbed)
                .map(ThumbState::userId)
                .collect(Collectors.toSet());
        return userIds.isEmpty() ? Map.of() : restricted.among(userIds);
    }

    /** Anyone's thumb can be taken back. */
    private static Outcome judge(ThumbState state, Set<Long> gone, Map<Long, Restriction> restrictions) {
        if (gone.contains(state.blogId())) {
            Problem unknown = Problem.unknownBlog(state.blogId());
            return new Outcome(unknown.code(), unknown.getMessage());
        }
        return switch (state.thumbed()
                ? restrictions.getOrDefault(state.userId(), Restriction.NONE)
                : Restriction.NONE) {
            case NONE -> Outcome.ACCEPTED;
            case BLOCKED -> new Outcome("blocked", "User " + state.userId() + " is blocked.");
            case ERASED -> new Outcome("user_erased", "User " + state.userId() + " was erased.");
        };
    }
}
