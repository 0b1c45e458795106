package dev.thumbs.blog.restrictions;

import dev.thumbs.blog.db.Counters;
import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.model.SteadyClock;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

/**
 * Blocks, erasures and ended tokens. Each change takes the next version under one lock, so versions commit in order.
 * Make a change first in its transaction.
 */
@Service
public final class Restrictions {

    private static final int MAX_ENDED_TOKENS_OF_A_USER = 100;

    /** A reader that is further behind than this reads the whole list again. */
    private static final int MARKS_KEPT = 10_000;

    private final SecureRandom marks = new SecureRandom();
    private final RestrictionMapper mapper;
    private final Counters counters;
    private final Clock clock;

    Restrictions(RestrictionMapper mapper, Counters counters, Clock clock) {
        this.mapper = mapper;
        this.counters = counters;
        this.clock = new SteadyClock(clock);
    }

    public Restriction of(long userId) {
        return read(Set.of(userId)).getOrDefault(userId, Restriction.NONE);
    }

    /** Throws unless a user with this restriction may write. */
    public static void requireNone(Restriction restriction) {
        if (restriction == Restriction.BLOCKED) {
            throw Problem.BLOCKED;
        }
        if (restriction == Restriction.ERASED) {
            throw new Problem(403, "user_erased", "This user was erased.");
        }
    }

    /** The restrictions of those users that have one. None can change until the caller's transaction ends. */
    public Map<Long, Restriction> hold(Set<Long> userIds) {
        counters.hold(Counters.Name.RESTRICTIONS);
        return read(userIds);
    }

    /** An erasure is final. */
    public void set(long userId, Restriction state) {
        long version = nextVersion();
        Restriction present = of(userId);
        if (present != state && present != Restriction.ERASED) {
            mapper.setState(userId, state, version);
        }
    }

    /** Ends one token. Answers false, and ends none, if the user has as many ended tokens as are kept for one user. */
    public boolean endToken(long userId, Restriction.EndedToken token) {
        long version = nextVersion();
        boolean room = mapper.endedTokensOf(userId) < MAX_ENDED_TOKENS_OF_A_USER;
        if (room) {
            mapper.endToken(userId, token, version);
        }
        return room;
    }

    /** Ends all of a user's tokens so far. The generation rises whatever the clock says. */
    public void endAllTokens(long userId) {
        mapper.raiseTokenGeneration(userId, clock.instant().getEpochSecond() + 1, nextVersion());
    }

    private long nextVersion() {
        long version = counters.next(Counters.Name.RESTRICTIONS, 0);
        mapper.addMark(version, marks.nextLong(1, Long.MAX_VALUE));
        mapper.deleteMarksBefore(version - MARKS_KEPT);
        return version;
    }

    private Map<Long, Restriction> read(Set<Long> userIds) {
        return mapper.of(userIds).stream().collect(Collectors.toMap(Restriction.User::userId, Restriction.User::state));
    }
}
