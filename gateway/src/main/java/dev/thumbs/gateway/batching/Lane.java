package dev.thumbs.gateway.batching;

import dev.thumbs.common.api.Answer.Outcome;
import dev.thumbs.common.api.AskBatch;
import dev.thumbs.common.client.Service;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Problems;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/**
 * Takes one kind of request to thumb-service in batches, and tells each caller how theirs ended.
 *
 * @param <Q> a request
 * @param <A> its answer
 */
public final class Lane<Q, A> {

    private static final Problem BACKLOG_FULL = Problem.unavailable(
            "backlog_full", "Too many changes are waiting to be stored. Nothing was done; try again.");

    /** A request that has waited so long that less than this remains would only make its whole batch late. */
    private static final long LEAST_MILLIS = 250;

    private record Waiting<Q>(Q request, Deadline deadline) {}

    private final Function<A, Outcome> outcomeOf;
    private final Batcher<Waiting<Q>, A> batcher;

    /** {@code send} gets the batch's deadline, in epoch milliseconds: the earliest of its requests'. */
    Lane(
            String name,
            Batchers batchers,
            InstantSource clock,
            BiFunction<Long, List<Q>, Mono<List<A>>> send,
            Function<A, Outcome> outcomeOf) {
        this.outcomeOf = outcomeOf;
        this.batcher = batchers.open(name, AskBatch.MAX_ASKS, batch -> {
            long earliest = batch.stream()
                    .mapToLong(waiting -> waiting.deadline().nanos())
                    .min()
                    .orElseThrow();
            return send.apply(
                    clock.millis() + new Deadline(earliest).millisLeft(),
                    batch.stream().map(Waiting::request).toList());
        });
    }

    /** Gives a {@link Outcome#DONE} answer, or fails with a 503 {@link Problem}. */
    public Mono<A> ask(Q request, Deadline deadline) {
        return ask(request, deadline, deferred -> Mono.error(Problems.UNAVAILABLE));
    }

    /** The same, but a {@link Outcome#DEFERRED} answer is followed up, which must keep to the same deadline. */
    public Mono<A> ask(Q request, Deadline deadline, Function<A, Mono<A>> followUp) {
        if (deadline.millisLeft() < LEAST_MILLIS) {
            return Mono.error(Problems.UNAVAILABLE);
        }
        return batcher.submit(new Waiting<>(request, deadline))
                .onErrorResume(failure -> failed(failure, deadline))
                .flatMap(answer -> switch (outcomeOf.apply(answer)) {
                    case DONE -> Mono.just(answer);
                    case DEFERRED -> followUp.apply(answer);
                    case BACKLOG_FULL -> Mono.error(BACKLOG_FULL);
                    case UNAVAILABLE -> Mono.error(Problems.UNAVAILABLE);
                    case IN_DOUBT -> outcomeUnknown(deadline);
                });
    }

    private Mono<A> failed(Throwable failure, Deadline deadline) {
        if (Service.mayHaveArrived(failure)) {
            return outcomeUnknown(deadline);
        }
        return Mono.error(Problems.OVERLOADED.equals(failure) ? failure : Problems.UNAVAILABLE);
    }

    /** Said any sooner, the user's next action could be overtaken by this write. */
    private Mono<A> outcomeUnknown(Deadline deadline) {
        return Mono.delay(Duration.ofMillis(Math.max(0, deadline.millisLeft() + AskBatch.SKEW_MILLIS + 1)))
                .then(Mono.error(Problems.OUTCOME_UNKNOWN));
    }
}
