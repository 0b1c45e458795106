package dev.thumbs.thumb.state;

import dev.thumbs.common.redis.ChangeTime;
import dev.thumbs.common.redis.Keys;
import dev.thumbs.common.redis.RedisClock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** The keys and arguments that both write scripts, {@code write.lua} and {@code set.lua}, begin with. */
@Component
public class WriteCalls {
    final RedisClock clock;
    private final ChangeTime time;
    private final long backlogShare;
    private final List<List<Object>> partitionKeys;

    public WriteCalls(Keys keys, RedisClock clock, ChangeTime time, BacklogSettings backlog) {
        this.clock = clock;
        this.time = time;
        this.backlogShare = backlog.share(keys.partitions());
        this.partitionKeys = IntStream.range(0, keys.partitions().count())
                .mapToObj(p -> List.<Object>of(
                        keys.open(p),
                        keys.sealed(p),
                        keys.meta(p),
                        keys.openRenewed(p),
                        keys.purges(p),
                        keys.spared(p)))
                .toList();
    }

    List<Object> keysOf(int partition) {
        return partitionKeys.get(partition);
    }

    /** A new list, for the caller to go on with. */
    List<Object> arguments(int partition, long deadline) {
        List<Object> args = new ArrayList<>(List.of(clock.deadlineIn(partition, deadline), backlogShare));
        args.addAll(time.arguments(partition));
        return args;
    }
}
