package dev.thumbs.executor.chores;

import dev.thumbs.common.api.Chore;
import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.redis.PurgeMarks;
import dev.thumbs.common.redis.PurgeMarks.Mark;
import dev.thumbs.common.redis.RedisFailure;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Removes the purge marks that have no chore: the request failed half-way, or an executor died as it ended the chore. A
 * mark is left a moment before its chore is stored, so it goes only when two sweeps in a row find it alone.
 */
@Component
class AbandonedMarks {
    private static final Logger LOG = LoggerFactory.getLogger(AbandonedMarks.class);

    private final ChoreApi chores;
    private final PurgeMarks marks;
    private Set<Mark> suspects = Set.of();

    AbandonedMarks(ServiceClients clients, PurgeMarks marks) {
        this.chores = clients.create(ChoreApi.class);
        this.marks = marks;
    }

    @Scheduled(fixedDelay = 30, initialDelay = 30, timeUnit = TimeUnit.SECONDS)
    void sweep() {
        try {
            Set<Mark> alone = withoutChore();
            alone.stream().filter(suspects::contains).forEach(marks::remove);
            suspects = alone;
        } catch (Problem | RedisFailure away) {
            LOG.warn("Abandoned purge marks stay until the next sweep: {}", away.getMessage());
        }
    }

    private Set<Mark> withoutChore() {
        Set<Mark> alone = new HashSet<>(marks.all());
        long after = 0;
        while (!alone.isEmpty()) {
            List<Chore> page = chores.after(after);
            if (page.isEmpty()) {
                break;
            }
            page.forEach(chore -> Purges.marksOf(chore).forEach(alone::remove));
            after = page.get(page.size() - 1).id();
        }
        return alone;
    }
}
