package dev.thumbs.blog.ledger;

import dev.thumbs.blog.db.Counters;
import dev.thumbs.blog.db.JsonRows;
import dev.thumbs.blog.db.PacedClock;
import dev.thumbs.blog.feed.Changes;
import dev.thumbs.blog.feed.Outbox;
import dev.thumbs.common.api.Fence;
import dev.thumbs.common.model.Partitions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.stereotype.Component;

/** Each partition's fence and place in the change feed. Its row's lock guards the partition's thumb rows. */
@Component
@DependsOnDatabaseInitialization
public final class Fences implements InitializingBean {

    /** A partition whose lock this transaction holds. */
    static final class Held {
        final int partition;
        final long firstChange;
        final int previousMark;
        final Changes changes = new Changes();
        long fence;

        private Held(long[] row) {
            partition = (int) row[0];
            fence = row[1];
            firstChange = row[2];
            previousMark = (int) row[3];
        }
    }

    private final FenceMapper mapper;
    private final Outbox outbox;
    private final Counters counters;
    private final Partitions partitions;
    private final PacedClock clock;

    Fences(FenceMapper mapper, Outbox outbox, Counters counters, Partitions partitions, PacedClock clock) {
        this.mapper = mapper;
        this.outbox = outbox;
        this.counters = counters;
        this.partitions = partitions;
        this.clock = clock;
    }

    /** Stores the partition count at first start. Another count would look for users' state in the wrong places. */
    @Override
    public void afterPropertiesSet() {
        counters.setOnce(Counters.Name.PARTITIONS, partitions.count());
        long stored = counters.hold(Counters.Name.PARTITIONS);
        if (stored != partitions.count()) {
            throw new IllegalStateException(
                    "thumbs.partitions is " + partitions.count() + ", but this database was set up with " + stored);
        }
        mapper.create(IntStream.range(0, partitions.count()).boxed().toList());
    }

    /** Waits for any apply that is under way in a user's partition, and holds off the next until the commit. */
    public void lockPartitionOf(long userId) {
        lock(List.of(partitions.of(userId)));
    }

    /** The same for all partitions. */
    public void lockEveryPartition() {
        lockAll();
    }

    /** Refuses from now on every chunk that was read from the partition of this id. Call it in a transaction. */
    void advancePartitionOf(long id) {
        Collection<Held> locked = lock(List.of(partitions.of(id))).values();
        locked.forEach(held -> held.fence = Fence.renewed(held.fence));
        store(locked);
    }

    List<Long> current() {
        return mapper.fences();
    }

    Map<Integer, Held> lockAll() {
        return lock(IntStream.range(0, partitions.count()).boxed().toList());
    }

    Map<Integer, Held> lock(List<Integer> wanted) {
        return mapper.lock(wanted).stream()
                .map(Held::new)
                .collect(Collectors.toMap(held -> held.partition, held -> held));
    }

    /** Stores the partitions' fences, and their changes in the outbox. */
    void store(Collection<Held> all) {
        JsonRows rows = new JsonRows();
        List<Outbox.Run> runs = new ArrayList<>();
        for (Held held : all) {
            int mark = held.previousMark;
            if (held.changes.size() > 0) {
                Outbox.Run run = Outbox.Run.of(held.partition, held.firstChange, held.previousMark, held.changes);
                runs.add(run);
                mark = run.mark();
            }
            rows.add(held.partition, held.fence, held.firstChange + held.changes.size(), mark);
        }
        mapper.update(rows.json());
        if (!runs.isEmpty()) {
            outbox.append(runs, clock.latest());
        }
    }
}
