package dev.thumbs.blog.drops;

import dev.thumbs.blog.web.Texts;
import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.drops.DropRequest;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.model.Times;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What an author offers, read from a request and checked. Times are epoch milliseconds. */
record Terms(
        String title,
        String instructions,
        int stock,
        long opensAt,
        long closesAt,
        int holdSeconds,
        @Nullable Long thumbedBefore) {

    private static final int MAX_TITLE = 200;
    private static final int MAX_INSTRUCTIONS = 1000;
    private static final int MAX_STOCK = 1_000_000;
    private static final int MAX_HOLD_SECONDS = 7 * 24 * 3600;
    private static final int MAX_DAYS_AHEAD = 366;

    Terms {
        if (closesAt <= opensAt) {
            throw Problem.badRequest("invalid_window", "closesAt must be after opensAt.");
        }
    }

    static Terms ofNewDrop(DropRequest request, long now) {
        Terms terms = new Terms(
                title(request.title()),
                instructions(request.instructions()),
                stock(request.stock()),
                time("opensAt", request.opensAt()),
                time("closesAt", request.closesAt()),
                holdSeconds(request.holdSeconds()),
                thumbedBefore(request.thumbedBefore()));
        terms.requireCloseAhead(now);
        return terms;
    }

    /** What the request leaves out stays as it is. */
    static Terms ofChanged(Drop drop, DropRequest request, long now) {
        if (request.holdSeconds() != null && holdSeconds(request.holdSeconds()) != drop.holdSeconds()) {
            throw Problem.badRequest("invalid_hold", "holdSeconds can't be changed: claims were promised that time.");
        }
        Terms terms = new Terms(
                request.title() == null ? drop.title() : title(request.title()),
                request.instructions() == null ? drop.instructions() : instructions(request.instructions()),
                request.stock() == null ? drop.stock() : stock(request.stock()),
                request.opensAt() == null ? drop.opensAt() : time("opensAt", request.opensAt()),
                request.closesAt() == null ? drop.closesAt() : time("closesAt", request.closesAt()),
                drop.holdSeconds(),
                request.thumbedBefore() == null ? drop.thumbedBefore() : thumbedBefore(request.thumbedBefore()));
        if (terms.closesAt != drop.closesAt()) {
            terms.requireCloseAhead(now);
        } else if (terms.closesAt <= now && terms.stock != drop.stock()) {
            throw new Problem(
                    409, "drop_closed", "The drop has closed. To change its stock, also send a new closesAt.");
        }
        return terms;
    }

    /** The drop as its author saw it when it was made. */
    Drop.View firstView(long id, long blogId, long createdAt) {
        return new Drop.View(
                Long.toString(id),
                Long.toString(blogId),
                title,
                stock,
                stock,
                Instant.ofEpochMilli(opensAt),
                Instant.ofEpochMilli(closesAt),
                holdSeconds,
                thumbedBefore == null ? null : Instant.ofEpochMilli(thumbedBefore),
                false,
                Instant.ofEpochMilli(createdAt),
                instructions);
    }

    private void requireCloseAhead(long now) {
        if (closesAt <= now || closesAt > now + Duration.ofDays(MAX_DAYS_AHEAD).toMillis()) {
            throw Problem.badRequest(
                    "invalid_window", "closesAt must be in the future, and within " + MAX_DAYS_AHEAD + " days.");
        }
    }

    private static String title(@Nullable JsonNode member) {
        String title = text("title", member, MAX_TITLE);
        Texts.requireVisible("title", title);
        return title;
    }

    private static String instructions(@Nullable JsonNode member) {
        return text("instructions", member, MAX_INSTRUCTIONS);
    }

    private static int stock(@Nullable JsonNode member) {
        return whole("stock", member, "invalid_stock", MAX_STOCK);
    }

    private static int holdSeconds(@Nullable JsonNode member) {
        return whole("holdSeconds", member, "invalid_hold", MAX_HOLD_SECONDS);
    }

    private static @Nullable Long thumbedBefore(@Nullable JsonNode member) {
        return member == null || member.isNull() ? null : time("thumbedBefore", member);
    }

    private static String text(String field, @Nullable JsonNode member, int max) {
        if (member == null || member.isNull()) {
            return "";
        }
        if (!member.isString()) {
            throw Texts.invalid(field, "must be a string.");
        }
        Texts.check(field, member.stringValue(), max);
        return member.stringValue();
    }

    private static long time(String field, @Nullable JsonNode member) {
        return Times.parse(field, member == null ? "" : member.asString("")).toEpochMilli();
    }

    private static int whole(String field, @Nullable JsonNode member, String code, int max) {
        if (member == null || !member.isInt() || member.intValue() < 1 || member.intValue() > max) {
            throw Problem.badRequest(code, field + " must be a whole number from 1 to " + max + ".");
        }
        return member.intValue();
    }
}
