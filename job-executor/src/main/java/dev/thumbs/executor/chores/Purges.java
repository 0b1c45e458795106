package dev.thumbs.executor.chores;

import dev.thumbs.common.api.Chore;
import dev.thumbs.common.api.ThumbState;
import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.common.model.Partitions;
import dev.thumbs.common.redis.Buckets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.springframework.stereotype.Component;

/**
 * Removes a user's thumbs by the same road as any unthumb. It waits until the sync has stored all that came before,
 * unthumbs a batch of the rows, and repeats until none is left. Waiting for the sync also paces it.
 */
@Component
class Purges {

    private static final int BATCH = 5000;

    /**
     * Times by Redis's clock, which stamps the thumbs. Losing them to a crash only repeats a batch.
     *
     * @param askedAt when the chore was asked for; later thumbs survive a purge
     * @param awaited what the sync must have passed before the rows tell the truth
     */
    private record Progress(long askedAt, long awaited) {}

    private final Map<Long, Progress> progress = new ConcurrentHashMap<>();
    private final ChoreApi chores;
    private final StateApi thumbService;
    private final Buckets buckets;
    private final Partitions partitions;

    Purges(ServiceClients clients, Buckets buckets, Partitions partitions) {
        this.chores = clients.create(ChoreApi.class);
        this.thumbService = clients.create(StateApi.class);
        this.buckets = buckets;
        this.partitions = partitions;
    }

    /** Dates a chore that was listed a moment ago. Each reading is late by that moment, so the earliest is kept. */
    void notice(Chore chore) {
        long askedAt = statusOf(chore).now() - chore.ageMillis();
        progress.merge(
                chore.id(),
                new Progress(askedAt, askedAt),
                (known, fresh) -> new Progress(Math.min(known.askedAt(), askedAt), known.awaited()));
    }

    /** Takes the next step, if the sync allows it, and tells whether the thumbs are all gone. */
    boolean advance(Chore chore) {
        Progress known = progress.get(chore.id());
        if (known == null || !statusOf(chore).hasSynced(known.awaited())) {
            return false;
        }
        long until = chore.kind() == Chore.Kind.ERASE_USER ? Long.MAX_VALUE : known.askedAt() + 1;
        long[] blogIds = chores.thumbsBefore(chore.id(), until, BATCH);
        if (blogIds.length == 0) {
            return true;
        }
        thumbService.set(LongStream.of(blogIds)
                .mapToObj(blogId -> new ThumbState(chore.subjectId(), blogId, false, 0))
                .toList());
        progress.put(chore.id(), new Progress(known.askedAt(), statusOf(chore).now()));
        return false;
    }

    /** Forgets the chores in a range of ids that are no longer listed, whoever ended them. */
    void forgetUnlisted(long after, List<Chore> listed) {
        Set<Long> ids = listed.stream().map(Chore::id).collect(Collectors.toSet());
        long last = listed.size() < Chore.PAGE ? Long.MAX_VALUE : Collections.max(ids);
        progress.keySet().removeIf(id -> id > after && id <= last && !ids.contains(id));
    }

    private Buckets.Status statusOf(Chore chore) {
        return buckets.status(partitions.of(chore.subjectId()));
    }
}
