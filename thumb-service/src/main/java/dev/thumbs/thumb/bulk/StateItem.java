package dev.thumbs.thumb.bulk;

import dev.thumbs.common.api.ThumbState;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.model.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads one item of {@code POST /api/admin/thumbs}. Each is judged alone, so a bad one costs its neighbours nothing. */
final class StateItem {

    private static final Duration CLOCK_TOLERANCE = Duration.ofMinutes(5);
    private static final Set<String> MEMBERS = Set.of("userId", "blogId", "thumbed", "at");

    private StateItem() {}

    /** This fails the whole request: a caller that misspells a member does so in every item. */
    static void refuseUnknownMembers(JsonNode item) {
        for (String name : item.propertyNames()) {
            if (!MEMBERS.contains(name)) {
                throw Problem.unknownParameter("the member \"" + name + "\"");
            }
        }
    }

    static ThumbState read(JsonNode item, Instant now) {
        JsonNode thumbed = item.path("thumbed");
        long userId = Ids.parse("userId", idText(item.path("userId")));
        long blogId = Ids.parse("blogId", idText(item.path("blogId")));
        if (!thumbed.isBoolean()) {
            throw Problem.badRequest("invalid_state", "thumbed must be true or false.");
        }
        return new ThumbState(
                userId, blogId, thumbed.booleanValue(), item.hasNonNull("at") ? time(item.path("at"), now) : 0);
    }

    private static @Nullable String idText(JsonNode id) {
        return id.isString() || id.isIntegralNumber() ? id.asString() : null;
    }

    private static long time(JsonNode text, Instant now) {
        Instant at = Times.parse("at", text.asString(""));
        if (at.isBefore(Instant.ofEpochMilli(1)) || at.isAfter(now.plus(CLOCK_TOLERANCE))) {
            throw Problem.badRequest(
                    "invalid_time", "The time must be after 1970-01-01T00:00:00Z and not in the future.");
        }
        return at.toEpochMilli();
    }
}
