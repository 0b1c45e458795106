package dev.thumbs.common.drops;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A request to change a drop's terms. One that lowers the stock is sent twice, because MySQL lacks the claims that wait
 * for the sync: first to get a {@link Drop#pendingStock}, and then with a count made once Redis offers no more than that.
 */
public record DropEdit(
        @JsonIgnoreProperties("anonymous") Caller editor,
        long dropId,
        DropRequest changes,
        @Nullable Count count) {

    /** How many users had ever claimed the drop, synced or not, when Redis had taken that revision's terms. */
    public record Count(long revision, long claimants) {}

    /** A request to call a drop off. */
    public record CallOff(@JsonIgnoreProperties("anonymous") Caller editor, long dropId) {}

    /** What the editor is to be told. It travels as data, since a 4xx between services means a fault of the program. */
    public record Refusal(int status, String code, String detail) {}

    /** The drop after a request, or a refusal, or both if the refusal ended a pending stock. */
    public record Result(@Nullable Drop drop, @Nullable Refusal refusal) {

        public static Result done(Drop drop) {
            return new Result(drop, null);
        }

        public static Result refused(@Nullable Drop drop, Problem why) {
            return new Result(drop, new Refusal(why.status(), why.code(), String.valueOf(why.getMessage())));
        }

        public Drop orElseThrow() {
            if (refusal != null) {
                throw new Problem(refusal.status, refusal.code, refusal.detail);
            }
            return Objects.requireNonNull(drop);
        }
    }

    public DropEdit with(Count made) {
        return new DropEdit(editor, dropId, changes, made);
    }
}
