package dev.thumbs.blog.restrictions;

import dev.thumbs.blog.db.Counters;
import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.model.Problem;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

/** Blocks and erasures. Each change takes the next version under one lock, so versions commit in order. */
@Service
public final class Restrictions {

    private final RestrictionMapper mapper;
    private final Counters counters;

    Restrictions(RestrictionMapper mapper, Counters counters) {
        this.mapper = mapper;
        this.counters = counters;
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

    /** Call it first in a transaction. An erasure is final. */
    public void set(long userId, Restriction state) {
        long version = counters.next(Counters.Name.RESTRICTIONS, 0);
        Restriction present = of(userId);
        if (present != state && present != Restriction.ERASED) {
            mapper.put(new RestrictionMapper.Row(userId, state, version));
        }
    }

    private Map<Long, Restriction> read(Set<Long> userIds) {
        return mapper.of(userIds).stream()
                .collect(Collectors.toMap(RestrictionMapper.Row::userId, RestrictionMapper.Row::state));
    }
}
