package dev.thumbs.blog.drops;

import dev.thumbs.blog.web.Texts;
import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.model.Times;
import java.time.Duration;
import java.time.Instant;
import tools.jackson.databind.JsonNode;

/** Reads what an author offers. */
record Terms(String title, int stock, Instant opensAt, Instant closesAt, int holdSeconds) {

    private static final int MAX_TITLE = 200;
    private static final int MAX_STOCK = 1_000_000;
    private static final int MAX_HOLD_SECONDS = 7 * 24 * 3600;

    /** Redis keeps a drop until it has closed. */
    private static final int MAX_DAYS_AHEAD = 366;

    static Terms read(JsonNode body, Instant now) {
        String title = body.path("title").isString() ? body.path("title").stringValue() : "";
        if (title.isBlank()) {
            throw Texts.invalid("title", "is required.");
        }
        Texts.check("title", title, MAX_TITLE);
        Instant opensAt = Times.parse("opensAt", body.path("opensAt").asString(""));
        Instant closesAt = Times.parse("closesAt", body.path("closesAt").asString(""));
        if (closesAt.toEpochMilli() <= opensAt.toEpochMilli() || !closesAt.isAfter(now)) {
            throw Problem.badRequest("invalid_window", "closesAt must be after opensAt, and in the future.");
        }
        if (closesAt.isAfter(now.plus(Duration.ofDays(MAX_DAYS_AHEAD)))) {
            throw Problem.badRequest("invalid_window", "closesAt must be within " + MAX_DAYS_AHEAD + " days.");
        }
        return new Terms(
                title,
                whole(body, "stock", "invalid_stock", MAX_STOCK),
                opensAt,
                closesAt,
                whole(body, "holdSeconds", "invalid_hold", MAX_HOLD_SECONDS));
    }

    Drop toDrop(long id, long blogId) {
        return new Drop(
                id, blogId, title, stock, opensAt.toEpochMilli(), closesAt.toEpochMilli(), holdSeconds, 0, 0, 0, false);
    }

    private static int whole(JsonNode body, String field, String code, int max) {
        JsonNode number = body.path(field);
        if (!number.isInt() || number.intValue() < 1 || number.intValue() > max) {
            throw Problem.badRequest(code, field + " must be a whole number from 1 to " + max + ".");
        }
        return number.intValue();
    }
}
