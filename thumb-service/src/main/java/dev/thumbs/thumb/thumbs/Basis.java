package dev.thumbs.thumb.thumbs;

import dev.thumbs.common.api.Answer;
import dev.thumbs.common.api.Ask;
import dev.thumbs.common.api.BlogCount;
import dev.thumbs.thumb.state.LiveState;
import dev.thumbs.thumb.state.Visit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stored counts that a batch is answered from, read before its script runs. A viewer is shown the stored count,
 * less their own thumb as that count has it, plus their live one.
 *
 * @param rows for each of the batch's pairs in turn, whether the count includes its thumb; null if the counts are cached
 */
record Basis(Map<Long, BlogCount> counts, boolean @Nullable [] rows) {

    /** The blog's count, if it can be trusted for this ask. A write does not trust a cached "never existed". */
    @Nullable
    BlogCount count(Ask ask, long blogId) {
        BlogCount count = counts.get(blogId);
        return count != null && count.version() == 0 && rows == null && ask.verb() != Ask.Verb.READ ? null : count;
    }

    /** Answers a finished visit, whose first pair is at {@code firstPair} in the batch. */
    Answer answer(Visit visit, int firstPair) {
        Ask ask = visit.ask();
        char[] flags = new char[ask.blogIds().length];
        long[] shown = new long[flags.length];
        for (int i = 0; i < flags.length; i++) {
            BlogCount count = count(ask, ask.blogIds()[i]);
            long state = visit.state(i);
            boolean counted = rows == null ? LiveState.thumbed(state) : rows[firstPair + i];
            boolean prior = state == LiveState.UNKNOWN ? counted : LiveState.thumbed(state);
            boolean live = ask.verb() == Ask.Verb.READ ? prior : ask.verb() == Ask.Verb.THUMB;

            flags[i] = state == LiveState.UNKNOWN && rows == null ? Answer.UNKNOWN : prior ? Answer.YES : Answer.NO;
            if (count != null && count.count() == BlogCount.GONE) {
                flags[i] = Answer.NO;
                shown[i] = BlogCount.GONE;
            } else if (count == null || (rows == null && !LiveState.isCountedIn(state, count.version()))) {
                shown[i] = Answer.UNKNOWN_COUNT;
            } else {
                shown[i] = Math.max(0, count.count() - (counted ? 1 : 0)) + (live ? 1 : 0);
            }
        }
        return Answer.done(new String(flags), shown);
    }
}
