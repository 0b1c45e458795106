package dev.thumbs.executor.chores;

import dev.thumbs.common.api.Chore;
import dev.thumbs.common.api.Lookup;
import dev.thumbs.common.client.Ledger;
import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.common.redis.CountCache;
import dev.thumbs.executor.jobs.Job;
import dev.thumbs.executor.jobs.Run;
import dev.thumbs.executor.jobs.Slice;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Works off the purges, erasures and deletions that blog-service has stored, and expires the change feed. Each chore
 * gets one short step in turn, so a large one holds up no other.
 */
@Component
class ChoresJob implements Job {

    private static final Duration PERIOD = Duration.ofSeconds(10);
    private static final Duration SLICE = PERIOD.minusMillis(350);
    private static final Duration IDLE = Duration.ofMillis(150);

    /** The rest between batches, which leaves the sync its turn at the fences. */
    private static final Duration BUSY = Duration.ofMillis(40);

    private final ChoreApi chores;
    private final Purges purges;
    private final Ledger ledger;
    private final CountCache counts;
    private final Clock clock;

    /** The last chore to have had its turn. It outlasts a run, so a long list is gone through to its end. */
    private volatile long turn;

    ChoresJob(ServiceClients clients, Purges purges, Ledger ledger, CountCache counts, Clock clock) {
        this.chores = clients.create(ChoreApi.class);
        this.purges = purges;
        this.ledger = ledger;
        this.counts = counts;
        this.clock = clock;
    }

    @Override
    public String name() {
        return "chores";
    }

    @Override
    public Optional<Duration> period() {
        return Optional.of(PERIOD);
    }

    @Override
    public String run(Run run) throws InterruptedException {
        run.refuseParam();
        return run.owns(0) ? new Shift(run).work() : "left to shard 0";
    }

    /** One run. A scheduled one lasts until the next is due; one by hand ends when no chore is left. */
    private final class Shift {

        private final Run run;
        private final Slice slice = new Slice(SLICE);
        private boolean expiring = true;
        private boolean busy;
        private boolean anyLeft;
        private int finished;
        private @Nullable RuntimeException failure;

        Shift(Run run) {
            this.run = run;
        }

        String work() throws InterruptedException {
            do {
                busy = false;
                attempt(this::pass);
                if (expiring) {
                    attempt(() -> expiring = chores.expireChanges());
                }
            } while ((run.scheduled() || (failure == null && (anyLeft || expiring)))
                    && slice.nextPassAfter(busy || (failure == null && expiring) ? BUSY : IDLE));
            if (failure != null) {
                throw failure;
            }
            return "finished " + finished + " chores" + (anyLeft ? "; more are under way" : "");
        }

        private void pass() {
            long after = turn;
            List<Chore> listed = chores.after(after);
            anyLeft = after > 0 || !listed.isEmpty();
            purges.forgetUnlisted(after, listed);
            Set<Long> published = new HashSet<>();
            attempt(() -> published.addAll(publishDeletions(listed)));
            for (Chore chore : listed) {
                if (!slice.hasTime() || Thread.currentThread().isInterrupted()) {
                    return;
                }
                if (chore.kind() != Chore.Kind.DELETE_BLOG || published.contains(chore.subjectId())) {
                    attempt(() -> step(chore));
                }
                turn = chore.id();
            }
            if (listed.size() < Chore.PAGE) {
                turn = 0;
            } else {
                busy = true;
            }
        }

        /**
         * A deletion is a newer version of the count, which tells thumb-service to refuse the blog. Answers the blogs
         * for which that is done.
         */
        private Set<Long> publishDeletions(List<Chore> listed) {
            Set<Long> blogIds = listed.stream()
                    .filter(chore -> chore.kind() == Chore.Kind.DELETE_BLOG)
                    .map(Chore::subjectId)
                    .collect(Collectors.toCollection(HashSet::new));
            if (!blogIds.isEmpty()) {
                long readAt = clock.millis();
                Lookup lookup =
                        Lookup.ofCounts(blogIds.stream().mapToLong(id -> id).toArray());
                for (CountCache.Unpublished left :
                        counts.publishWherePossible(ledger.lookUp(lookup).counts(), readAt)) {
                    failure = left.failure();
                    left.counts().forEach(count -> blogIds.remove(count.blogId()));
                }
            }
            return blogIds;
        }

        private void step(Chore chore) {
            boolean moreToSweep = chore.kind() != Chore.Kind.PURGE_THUMBS && chores.sweep(chore.id());
            boolean thumbsGone = chore.kind() == Chore.Kind.DELETE_BLOG || purges.advance(chore);
            busy |= moreToSweep;
            if (thumbsGone && !moreToSweep) {
                chores.end(chore.id());
                purges.cleanUp(chore);
                finished++;
                run.log().accept("Finished " + chore.kind() + " " + chore.subjectId());
            }
        }

        /** A failure fails the run when it ends, and meanwhile stops nothing else. */
        private void attempt(Runnable work) {
            try {
                work.run();
            } catch (RuntimeException e) {
                failure = e;
            }
        }
    }
}
