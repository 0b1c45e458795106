package dev.thumbs.thumb.state;

import dev.thumbs.common.redis.Keys;
import dev.thumbs.common.redis.Script;
import dev.thumbs.common.redis.Scripts;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** Fills user records with what MySQL holds. */
@Component
public class RecordLoads {

    /** How many blog ids to fetch: one more than a record takes, which tells the script where its floor is. */
    public static final int LIMIT = 401;

    /**
     * One user's thumbs.
     *
     * @param token what the record held before MySQL was read
     * @param blogIds the highest ones, descending, at most {@link #LIMIT}
     */
    public record Load(long userId, long token, long[] blogIds) {}

    private final Scripts scripts;
    private final Keys keys;
    private final Script fill;

    public RecordLoads(Scripts scripts, Keys keys) {
        this.scripts = scripts;
        this.keys = keys;
        this.fill = scripts.load("fill");
    }

    public CompletableFuture<Void> fill(List<Load> loads) {
        return scripts.runEach(
                fill, loads, this::partitionOf, load -> load.blogIds().length + 1, (load, names, args) -> {
                    names.add(keys.record(load.userId()));
                    args.add(load.token());
                    args.add(load.blogIds().length);
                    for (long blogId : load.blogIds()) {
                        args.add(blogId);
                    }
                });
    }

    private int partitionOf(Load load) {
        return keys.partitions().of(load.userId());
    }
}
