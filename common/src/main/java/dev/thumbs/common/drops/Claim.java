package dev.thumbs.common.drops;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.thumbs.common.redis.BucketEntry;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A user's one claim on a drop.
 *
 * @param claimedAt epoch milliseconds
 * @param status null if it can't be known
 */
public record Claim(
        long dropId, long userId, long claimedAt, @Nullable Status status) {

    /** A claim begins as held and changes at most once. The last five statuses say why its unit went back. */
    public enum Status {
        HELD,
        CONFIRMED,
        CANCELLED,
        EXPIRED,
        ERASED,
        /** MySQL had no unit for it, which takes a Redis that lost or was given wrong data. */
        REJECTED,
        CALLED_OFF;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Names a claim that may or may not exist. */
    public record Key(long dropId, long userId) {}

    /** A claim in the public API. Only a confirmed one has the author's instructions. */
    public record View(
            String id,
            String userId,
            @Nullable String status,
            Instant claimedAt,
            Instant expiresAt,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) String instructions) {}

    public static Claim held(long dropId, long userId, long claimedAt) {
        return new Claim(dropId, userId, claimedAt, Status.HELD);
    }

    /** Reads a bucket entry whose member is {@code d<dropId>:<userId>}; empty if it is no claim. */
    public static Optional<Claim> parse(String member, String score) {
        return member.startsWith("d")
                ? BucketEntry.parse(member.substring(1), score).map(ids -> held(ids.userId(), ids.blogId(), ids.at()))
                : Optional.empty();
    }

    public Key key() {
        return new Key(dropId, userId);
    }

    public Claim with(@Nullable Status now) {
        return new Claim(dropId, userId, claimedAt, now);
    }

    public View view(Drop drop) {
        // The rows of a large drop take a while to follow its calling off.
        Status shown = status == Status.HELD && drop.calledOff() ? Status.CALLED_OFF : status;
        return new View(
                Long.toString(id()),
                Long.toString(userId),
                shown == null ? null : shown.word(),
                Instant.ofEpochMilli(claimedAt),
                Instant.ofEpochMilli(drop.expiryOf(claimedAt)),
                status == Status.CONFIRMED ? drop.instructions() : "");
    }

    /**
     * The user id, rotated within the positive ids by an amount that the drop picks. So it is unique within the drop,
     * and Redis and MySQL agree on it without storing it. Clients keep these ids, so the function must not change.
     */
    private long id() {
        long rotation = (dropId * 0x9e3779b97f4a7c15L) >>> 1;
        return Long.remainderUnsigned(userId + rotation, Long.MAX_VALUE) + 1;
    }
}
