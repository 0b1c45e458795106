package dev.thumbs.common.drops;

import dev.thumbs.common.api.Answer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The paths and messages that services use among themselves for drops. */
public final class DropApi {

    /** thumb-service: POST a {@link ClaimBatch}, get one {@link ClaimAnswer} for each claim, in order. */
    public static final String CLAIMS = "/internal/drops/claims";
    /** thumb-service: POST drop ids, get what remains of each, or {@link #UNKNOWN}. */
    public static final String REMAINING = "/internal/drops/remaining";

    /** blog-service: POST drop ids, get the {@link Drop}s that exist. */
    public static final String LOOKUPS = "/internal/drops/lookups";
    /** blog-service: POST a list of {@link Claim.Key}, get the {@link Claim}s that have a row. */
    public static final String STORED = "/internal/drops/stored";
    /** blog-service: POST a {@link Claim.Key}, get the drop's next {@link #PAGE} claims by user id after it. */
    public static final String CLAIMANTS = "/internal/drops/claimants";
    /** blog-service: POST a drop id to move the fence of its partition on. */
    public static final String FENCE = "/internal/drops/fence";
    /** blog-service: POST a {@link Claim} with the status that it should have, get a {@link Decision}. */
    public static final String DECISIONS = "/internal/drops/decisions";
    /** blog-service: POST the last {@link Expiry#last}, or 0, to expire some claims; get an {@link Expiry}. */
    public static final String EXPIRIES = "/internal/drops/expiries";
    /** blog-service: POST a drop id, get the next page of {@link Drop}s by id after it. */
    public static final String PAGES = "/internal/drops/pages";
    /** blog-service: POST a drop id, get its {@link Recount}. */
    public static final String RECOUNTS = "/internal/drops/recounts";
    /** blog-service: POST a drop id to set its totals to its rows. */
    public static final String REPAIRS = "/internal/drops/repairs";
    /** blog-service: POST a {@link DropEdit}, get its {@link DropEdit.Result}. */
    public static final String EDITS = "/internal/drops/edits";
    /** blog-service: POST a {@link DropEdit.CallOff}, get its {@link DropEdit.Result}. */
    public static final String CALL_OFFS = "/internal/drops/call-offs";
    /** blog-service: POST a drop id, get the next page of {@link Drop}s after it whose terms Redis may lack. */
    public static final String UNPUBLISHED = "/internal/drops/unpublished";
    /** blog-service: POST the {@link Revision}s that Redis has taken. */
    public static final String PUBLISHED = "/internal/drops/published";
    /** blog-service: POST a list of {@link Thumb}s, get the stored time of each, or {@link #UNKNOWN}. */
    public static final String THUMB_TIMES = "/internal/drops/thumb-times";

    public static final int PAGE = 2000;
    public static final long UNKNOWN = -1;

    private DropApi() {}

    /** Like an {@link dev.thumbs.common.api.AskBatch}. The quick lane defers repeats, and drops that Redis lacks. */
    public record ClaimBatch(boolean thorough, long deadline, List<Claim.Key> claims) {}

    /** In the order of the fates in {@code claim.lua}. */
    public enum Fate {
        GRANTED,
        REPEATED,
        EARLY,
        LATE,
        SOLD_OUT
    }

    /** Only {@link Answer.Outcome#DONE} has a fate, and only a grant or a repeat has a time and may have a status. */
    public record ClaimAnswer(
            Answer.Outcome outcome, @Nullable Fate fate, long claimedAt, Claim.@Nullable Status status) {

        public static ClaimAnswer undone(Answer.Outcome outcome) {
            return new ClaimAnswer(outcome, null, 0, null);
        }
    }

    /** A claim and its drop after a decision, which the claim's status may show to have come too late. */
    public record Decision(Drop drop, Claim claim) {}

    /**
     * What one pass gave back.
     *
     * @param drops those drops, and the next page of the open ones that have ever had anything back
     * @param last where that page ended, or 0 if it was the last
     */
    public record Expiry(List<Returned> returned, List<Drop> drops, long last) {}

    /** One version of a drop's terms. */
    public record Revision(long dropId, long number) {}

    /** Names a user's thumb on a blog. */
    public record Thumb(long userId, long blogId) {}

    /** Units that went back to one drop, by reason. The expired include those that were called off. */
    public record Returned(long dropId, int expired, int erased) {}

    /** A drop's stored totals and its rows' own, from one snapshot. */
    public record Recount(
            long held, long confirmed, long returned, long heldRows, long confirmedRows, long returnedRows) {

        public boolean agrees() {
            return held == heldRows && confirmed == confirmedRows && returned == returnedRows;
        }
    }
}
