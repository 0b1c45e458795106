package dev.thumbs.gateway.auth;

import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;

/** A copy of blog-service's blocked and erased users. While blog-service is away, the last copy stands. */
@Component
public final class Restrictions implements HealthIndicator, SmartInitializingSingleton {

    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);

    private static final Problem ERASED = Claims.invalid("The token's user has been erased.");

    private final RestrictionApi blogService;
    private final Map<Long, Restriction> users = new ConcurrentHashMap<>();
    private final Disposable.Swap polling = Disposables.swap();
    private volatile long version;
    private volatile boolean current;

    Restrictions(ServiceClients clients) {
        this.blogService = clients.create(RestrictionApi.class);
    }

    /** Throws 401 for an erased user, and 403 for a blocked user's write. */
    public void check(Caller caller, HttpMethod method, String path) {
        boolean write = !method.equals(HttpMethod.GET) && !method.equals(HttpMethod.HEAD);
        Restriction state = users.get(caller.userId());
        if (state == Restriction.ERASED) {
            throw ERASED;
        }
        if (state == Restriction.BLOCKED && write) {
            throw Problem.BLOCKED;
        }
    }

    @Override
    public Health health() {
        return (current ? Health.up() : Health.status("DEGRADED"))
                .withDetail("users", users.size())
                .build();
    }

    /** Catches up before the port opens, so that a restart lets no blocked user in. */
    @Override
    public void afterSingletonsInstantiated() {
        refresh().block();
        polling.update(Mono.delay(POLL_INTERVAL).then(refresh()).repeat().subscribe());
    }

    /** Stops before the event loops do, which would otherwise wait for a quiet moment that never comes. */
    @EventListener(ContextClosedEvent.class)
    void stop() {
        polling.dispose();
    }

    /** Catches up with blog-service now. It never fails. */
    public Mono<Void> refresh() {
        return Mono.defer(() -> blogService.after(version))
                .doOnNext(this::apply)
                .repeat()
                .takeUntil(page -> !page.more())
                .doOnError(error -> current = false)
                .onErrorComplete()
                .then();
    }

    private void apply(Restriction.Update page) {
        for (Restriction.Change change : page.users()) {
            if (change.state() == Restriction.NONE) {
                users.remove(change.userId());
            } else {
                users.put(change.userId(), change.state());
            }
        }
        version = page.version();
        current = !page.more();
    }
}
