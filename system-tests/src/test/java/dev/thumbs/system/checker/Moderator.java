package dev.thumbs.system.checker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.checker.Wire.Answer;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import reactor.core.publisher.Mono;

/**
 * An admin who purges users, purges them since a time, and erases them, in turn. Each user acts on before and after the
 * request, so their actions race with the removal.
 */
final class Moderator {
    private static final int ACTIONS_BEFORE_SINCE = 5;
    private static final int ACTIONS_BEFORE_REQUEST = 13;
    private static final int ACTIONS_IN_ALL = 21;

    /** Keeps the {@code since} time clear of the times of the actions around it. */
    private static final Duration MARGIN = Duration.ofMillis(100);

    /** A request whose connection broke can still take effect until the gateway's time-out. */
    private static final Duration LATE_REQUEST = Duration.ofMillis(10_500);

    private enum Measure {
        PURGE,
        PURGE_SINCE,
        ERASE
    }

    private static final class Case {
        final Measure measure;
        volatile int actions;
        volatile Instant since = Instant.EPOCH;

        Case(Measure measure) {
            this.measure = measure;
        }
    }

    private final Cast cast;
    private final Wire wire;
    private final String token;
    private final AtomicInteger wanted = new AtomicInteger();
    private final Map<Integer, Case> cases = new ConcurrentHashMap<>();

    Moderator(Cast cast, Wire wire, String token) {
        this.cast = cast;
        this.wire = wire;
        this.token = token;
    }

    void want(int users) {
        wanted.addAndGet(users);
    }

    synchronized boolean isDone() {
        return wanted.get() == 0 && cases.keySet().stream().noneMatch(this::isBusyWith);
    }

    boolean isBusyWith(int user) {
        Case open = cases.get(user);
        return open != null && open.actions < ACTIONS_IN_ALL;
    }

    boolean hasChosen(int user) {
        return cases.containsKey(user);
    }

    /** Takes whatever step is due after one of the actor's actions. */
    synchronized Mono<Void> after(Actor actor) {
        if (actor.user >= Workload.OWNERS && !hasChosen(actor.user) && wanted.get() > 0) {
            wanted.decrementAndGet();
            cases.put(actor.user, new Case(Measure.values()[cases.size() % Measure.values().length]));
        }
        if (!isBusyWith(actor.user)) {
            return Mono.empty();
        }
        Case open = cases.get(actor.user);
        open.actions++;
        if (open.actions == ACTIONS_BEFORE_SINCE && open.measure == Measure.PURGE_SINCE) {
            return Mono.delay(MARGIN)
                    .doOnNext(tick -> {
                        open.since = Instant.now();
                        actor.history.sinceBegins();
                    })
                    .delayElement(MARGIN)
                    .then();
        }
        return open.actions == ACTIONS_BEFORE_REQUEST ? request(actor, open) : Mono.empty();
    }

    private Mono<Void> request(Actor actor, Case open) {
        String user = "/api/admin/users/" + cast.userId(actor.user);
        return switch (open.measure) {
            case PURGE -> untilAccepted(user + "/thumbs", actor.history::purged);
            case PURGE_SINCE -> untilAccepted(user + "/thumbs?since=" + open.since, actor.history::purgedSince);
            case ERASE -> untilAccepted(user, actor.history::erased);
        };
    }

    private Mono<Void> untilAccepted(String path, Runnable accepted) {
        AtomicBoolean broke = new AtomicBoolean();
        return wire.send(HttpMethod.DELETE, path, token)
                .doOnNext(answer -> broke.compareAndSet(false, answer.status() == Answer.NONE))
                .filter(answer -> !answer.isInDoubt())
                .repeatWhenEmpty(tries -> tries.delayElements(Duration.ofSeconds(1)))
                .doOnNext(answer -> {
                    assertThat(answer.status()).as("%s", answer).isEqualTo(202);
                    accepted.run();
                })
                .flatMap(answer -> broke.get() ? Mono.delay(LATE_REQUEST) : Mono.empty())
                .then();
    }

    @Override
    public String toString() {
        return "%d purges, %d since a time, %d erasures"
                .formatted(count(Measure.PURGE), count(Measure.PURGE_SINCE), count(Measure.ERASE));
    }

    private long count(Measure measure) {
        return cases.values().stream().filter(each -> each.measure == measure).count();
    }
}
