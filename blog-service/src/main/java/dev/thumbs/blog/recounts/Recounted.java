package dev.thumbs.blog.recounts;

import dev.thumbs.blog.ledger.Heat;
import java.util.Optional;

/**
 * What is stored for a blog, beside what its rows come to.
 *
 * @param daysAhead how far the day of {@code storedHeat} is after today, which is the day of {@code rowHeat}
 */
record Recounted(
        long blogId,
        long storedCount,
        long rowCount,
        long storedHeat,
        long daysAhead,
        long rowHeat,
        long futureRows,
        boolean createdInFuture) {

    /** Rounding leaves far less than a hundredth of one thumb's weight, plus a thousandth of the whole. */
    private static final double ROUNDING = Heat.UNIT / 100.0;

    private static final double RELATIVE_ROUNDING = 0.001;

    /** What is wrong, to follow the blog's name in a sentence. */
    Optional<String> fault() {
        if (storedCount != rowCount) {
            return Optional.of("had the count %d for %d rows".formatted(storedCount, rowCount));
        }
        if (futureRows > 0) {
            return Optional.of("had %d thumbs with a time in the future".formatted(futureRows));
        }
        if (createdInFuture) {
            return Optional.of("had a date in the future");
        }
        if (daysAhead > 0
                || Math.abs(Heat.after(-daysAhead, storedHeat) - rowHeat) > ROUNDING + RELATIVE_ROUNDING * rowHeat) {
            return Optional.of("had a weight in trending that differed from its thumbs'");
        }
        return Optional.empty();
    }
}
