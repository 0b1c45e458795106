package dev.thumbs.common.redis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Orders purges among their users' own actions. A purge leaves a mark in its user's partition before it is answered.
 * From then on the write scripts note that user's thumbs, and the purge skips the noted ones. No clock takes part.
 */
public final class PurgeMarks {

    /** One purge's mark. The id {@link #NONE} is no mark: it is always there, and spares nothing. */
    public record Mark(long userId, long id) {
        public static final long NONE = 0;
    }

    private final Scripts scripts;
    private final Keys keys;
    private final RedisClock clock;
    private final ChangeTime time;
    private final Script mark;
    private final Script purge;
    private final Script unmark;
    private final Script read;

    public PurgeMarks(Scripts scripts, Keys keys, RedisClock clock, ChangeTime time) {
        this.scripts = scripts;
        this.keys = keys;
        this.clock = clock;
        this.time = time;
        this.mark = scripts.loadDurable("mark-purge");
        this.purge = scripts.loadDurable("purge");
        this.unmark = scripts.load("unmark-purge");
        this.read = scripts.load("read-purges");
    }

    /** Leaves the mark, unless it is there. The deadline is on {@link RedisClock}. */
    public void put(Mark one, long deadline) {
        int p = partitionOf(one);
        List<Object> args = List.of(clock.deadlineIn(p, deadline), one.userId(), one.id());
        if (Scripts.await(scripts.run(mark, p, List.of(keys.purges(p)), args)).isEmpty()) {
            throw new RedisFailure(RedisFailure.Kind.NOT_RUN, "A purge reached Redis after its deadline");
        }
    }

    public boolean isThere(Mark one) {
        return unthumb(one, List.of()).isPresent();
    }

    /**
     * Unthumbs those of the blogs that the user has not thumbed since the mark, and tells how many they were. Empty,
     * with nothing written, if the mark is gone.
     *
     * @param blogIds at most {@link Scripts#MAX_WEIGHT}
     */
    public OptionalInt unthumb(Mark one, List<Long> blogIds) {
        int p = partitionOf(one);
        List<Object> names = List.of(keys.open(p), keys.meta(p), keys.purges(p), keys.spared(p));
        List<Object> args = new ArrayList<>(time.arguments(p));
        args.addAll(List.of(one.userId(), one.id()));
        args.addAll(blogIds);
        List<Object> reply = Scripts.await(scripts.run(purge, p, names, args));
        return reply.isEmpty() ? OptionalInt.empty() : OptionalInt.of(((Long) reply.get(0)).intValue());
    }

    public void remove(Mark one) {
        int p = partitionOf(one);
        Scripts.await(scripts.run(unmark, p, List.of(keys.purges(p), keys.spared(p)), List.of(one.userId(), one.id())));
    }

    /** The marks of the partitions that can be reached. */
    public Set<Mark> all() {
        Set<Mark> marks = new HashSet<>();
        List<List<Object>> partitions = Scripts.awaitEach(
                IntStream.range(0, keys.partitions().count())
                        .mapToObj(p -> scripts.run(read, p, List.of(keys.purges(p)), List.of()))
                        .toList(),
                unreachable -> {});
        for (List<Object> fields : partitions) {
            for (int i = 0; i < fields.size(); i += 2) {
                long userId = Long.parseLong((String) fields.get(i));
                Arrays.stream(((String) fields.get(i + 1)).substring(1).split(",", -1))
                        .filter(id -> !id.isEmpty())
                        .forEach(id -> marks.add(new Mark(userId, Long.parseLong(id))));
            }
        }
        return marks;
    }

    private int partitionOf(Mark one) {
        return keys.partitions().of(one.userId());
    }
}
