package dev.thumbs.thumb.state;

import dev.thumbs.common.api.Answer.Outcome;
import dev.thumbs.common.api.Ask;

/** One ask's visit to Redis: what the script is to check, and afterwards what it found. */
public final class Visit {

    /** In place of a count version: write whatever the prior state is. */
    public static final long REGARDLESS = Long.MAX_VALUE;
    /** In place of a count version: the caller has no count, so a write is deferred. */
    public static final long NO_COUNT = -1;

    final Ask ask;
    final long countVersion;
    final long[] states;
    Outcome outcome = Outcome.DONE;
    long loadToken;

    /** A write happens only if a count of {@code countVersion} reflects the prior state. Reads ignore it. */
    public Visit(Ask ask, long countVersion) {
        this.ask = ask;
        this.countVersion = countVersion;
        this.states = new long[ask.blogIds().length];
    }

    public Ask ask() {
        return ask;
    }

    public Outcome outcome() {
        return outcome;
    }

    /** Not 0 if the user's record is yet to be loaded. */
    public long loadToken() {
        return loadToken;
    }

    /** The {@link LiveState} of the ask's blog at this position; for a write, the one before it. */
    public long state(int position) {
        return states[position];
    }
}
