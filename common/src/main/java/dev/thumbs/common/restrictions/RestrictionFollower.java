package dev.thumbs.common.restrictions;

import dev.thumbs.common.api.Restriction.Position;
import dev.thumbs.common.api.Restriction.Update;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * Keeps a {@link RestrictionList} in step with blog-service. While that is away the last list stands, and a process
 * that has none yet takes thumb-service's copy.
 */
public final class RestrictionFollower implements HealthIndicator, SmartInitializingSingleton {

    private static final Logger LOG = LoggerFactory.getLogger(RestrictionFollower.class);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);

    private final RestrictionApi api;
    private final Sinks.Empty<Void> firstList = Sinks.empty();
    private final Disposable.Swap polling = Disposables.swap();

    /** Takes the updates. It is the list in force, except while the whole list is being read. */
    private volatile RestrictionList reading = new RestrictionList();

    private volatile @Nullable RestrictionList inForce;
    private volatile boolean reachable;

    public RestrictionFollower(RestrictionApi api) {
        this.api = api;
    }

    /** Null until a whole list has been read. */
    public @Nullable RestrictionList list() {
        return inForce;
    }

    /** Completes once there is a list. */
    public Mono<Void> firstList() {
        return firstList.asMono();
    }

    /** Catches up with every change that was made before this call, if blog-service answers. It never fails. */
    public Mono<Void> refresh() {
        return Mono.defer(this::readPage)
                .repeat()
                .takeUntil(caughtUp -> caughtUp)
                .doOnComplete(() -> reachable = true)
                .doOnError(failure -> reachable = false)
                .onErrorComplete()
                .then();
    }

    @Override
    public Health health() {
        RestrictionList list = inForce;
        Health.Builder health = reachable ? Health.up() : Health.status("DEGRADED");
        return (list == null ? health.withDetail("list", "none yet") : health.withDetails(list.sizes())).build();
    }

    /** Reads the list before the port opens, so that a restart refuses nobody for the lack of it. */
    @Override
    public void afterSingletonsInstantiated() {
        Mono<Void> poll = refresh().then(Mono.defer(this::borrowIfNone));
        poll.block();
        polling.update(Mono.delay(POLL_INTERVAL).then(poll).repeat().subscribe());
    }

    /** Stops before the event loops do, which would otherwise wait for a quiet moment that never comes. */
    @EventListener(ContextClosedEvent.class)
    void stop() {
        polling.dispose();
    }

    private Mono<Boolean> readPage() {
        Position from = reading.position();
        return api.changes(from.version(), from.mark()).map(page -> apply(from, page) && !page.more());
    }

    private Mono<Void> borrowIfNone() {
        Position from = reading.position();
        return inForce != null
                ? Mono.empty()
                : api.copy().map(copy -> apply(from, copy)).onErrorComplete().then();
    }

    /** Answers false, and changes nothing, if another refresh has moved on since the page was asked for. */
    private synchronized boolean apply(Position from, Update page) {
        if (!from.equals(reading.position())) {
            return false;
        }
        RestrictionList list = page.restart() ? new RestrictionList() : reading;
        if (page.restart() && inForce != null) {
            LOG.warn("MySQL went back, or this process fell far behind: reading all restrictions again");
        }
        list.apply(page);
        reading = list;
        if (!page.more()) {
            inForce = list;
            firstList.tryEmitEmpty();
        }
        return true;
    }
}
