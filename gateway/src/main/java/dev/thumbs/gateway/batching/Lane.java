package dev.thumbs.gateway.batching;

import dev.thumbs.common.api.Answer.Outcome;
import dev.thumbs.common.api.AskBatch;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.upstream.InternalClient;
import dev.thumbs.gateway.upstream.Upstream;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;

/**
 * Takes one kind of request to thumb-service in batches, under a deadline.
 *
 * @param <Q> a request
 * @param <A> its answer
 */
public final class Lane<Q, A> {

    /** After this long, a write that was sent has happened or never will. */
    private static final Duration DOUBT = Duration.ofMillis(AskBatch.DEADLINE_MILLIS + AskBatch.SKEW_MILLIS);

    private static final Problem BACKLOG_FULL = Problem.unavailable(
            "backlog_full", "Too many changes are waiting to be stored. Nothing was done; try again.");

    /** What all lanes share. */
    public record Road(
            InternalClient client,
            Upstream thumbService,
            IntSupplier capacity,
            Clock clock,
            Scheduler timer,
            MeterRegistry meters) {}

    /** Where a lane's batches go, and how to tell how each answer ended. */
    public record Endpoint<A>(String path, Class<A[]> answers, Function<A, Outcome> outcomeOf) {}

    /** Makes a batch's body. */
    public interface Body<Q> {
        Object of(long deadline, List<Q> requests);
    }

    private record Reply<A>(Outcome outcome, @Nullable A answer, long sentAtNanos) {}

    private final Road road;
    private final Endpoint<A> endpoint;
    private final boolean reads;
    private final Body<Q> body;
    private final Batcher<Q, Reply<A>> batcher;

    /** Only a lane that {@code reads} sends a batch again, and only one that doesn't can be in doubt. */
    public Lane(String name, Road road, Endpoint<A> endpoint, boolean reads, Body<Q> body) {
        this.road = road;
        this.endpoint = endpoint;
        this.reads = reads;
        this.body = body;
        this.batcher = new Batcher<>(name, this::send, AskBatch.MAX_ASKS, road.capacity(), road.timer(), road.meters());
    }

    /** Gives a {@link Outcome#DONE} answer, or fails with a 503 {@link Problem}. */
    public Mono<A> ask(Q request) {
        return ask(request, deferred -> Mono.error(Problems.UNAVAILABLE));
    }

    /** The same, but a {@link Outcome#DEFERRED} answer is followed up. */
    public Mono<A> ask(Q request, Function<A, Mono<A>> followUp) {
        return batcher.submit(request).flatMap(reply -> switch (reply.outcome()) {
            case DONE -> Mono.justOrEmpty(reply.answer());
            case DEFERRED -> followUp.apply(Objects.requireNonNull(reply.answer()));
            case BACKLOG_FULL -> Mono.error(BACKLOG_FULL);
            case UNAVAILABLE -> Mono.error(Problems.UNAVAILABLE);
            case IN_DOUBT -> {
                // Said any sooner, the user's next action could be overtaken by this write.
                long left = Math.max(0, reply.sentAtNanos() + DOUBT.toNanos() - System.nanoTime());
                yield Mono.delay(Duration.ofNanos(left), road.timer()).then(Mono.error(Problems.OUTCOME_UNKNOWN));
            }
        });
    }

    private Mono<List<Reply<A>>> send(List<Q> requests) {
        Object batch = body.of(road.clock().millis() + AskBatch.DEADLINE_MILLIS, requests);
        long sentAt = System.nanoTime();
        return road.client()
                .post(road.thumbService(), endpoint.path(), batch, endpoint.answers(), reads, DOUBT)
                .filter(answers -> answers.length == requests.size())
                .single()
                .map(answers -> Arrays.stream(answers)
                        .map(answer -> new Reply<>(endpoint.outcomeOf().apply(answer), answer, sentAt))
                        .toList())
                .onErrorResume(error -> {
                    boolean nothingWritten = reads || error instanceof Problem;
                    Reply<A> failed =
                            new Reply<>(nothingWritten ? Outcome.UNAVAILABLE : Outcome.IN_DOUBT, null, sentAt);
                    return Mono.just(Collections.nCopies(requests.size(), failed));
                });
    }
}
