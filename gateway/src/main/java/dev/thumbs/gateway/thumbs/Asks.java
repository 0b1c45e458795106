package dev.thumbs.gateway.thumbs;

import dev.thumbs.common.api.Answer;
import dev.thumbs.common.api.Answer.Outcome;
import dev.thumbs.common.api.Ask;
import dev.thumbs.common.api.AskBatch;
import dev.thumbs.common.api.Internal;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.batching.Batcher;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.upstream.InternalClient;
import dev.thumbs.gateway.upstream.Upstream;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntSupplier;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;

/** Takes asks to thumb-service, in four lanes: reads and writes, each quick and thorough. */
public final class Asks {

    /** After this long, a write that was sent has happened or never will. */
    private static final Duration DOUBT = Duration.ofMillis(AskBatch.DEADLINE_MILLIS + AskBatch.SKEW_MILLIS);

    private static final Problem BACKLOG_FULL = Problem.unavailable(
            "backlog_full", "Too many thumbs are waiting to be stored. Nothing was done; try again.");

    private record Reply(Answer answer, long sentAtNanos) {}

    private final InternalClient client;
    private final Upstream thumbService;
    private final Clock clock;
    private final Scheduler timer;
    private final Batcher<Ask, Reply> quickReads;
    private final Batcher<Ask, Reply> thoroughReads;
    private final Batcher<Ask, Reply> quickWrites;
    private final Batcher<Ask, Reply> thoroughWrites;

    Asks(
            InternalClient client,
            Upstream thumbService,
            IntSupplier capacity,
            Clock clock,
            Scheduler timer,
            MeterRegistry meters) {
        this.client = client;
        this.thumbService = thumbService;
        this.clock = clock;
        this.timer = timer;
        this.quickReads = lane("quick_read", false, capacity, meters);
        this.thoroughReads = lane("thorough_read", true, capacity, meters);
        this.quickWrites = lane("quick_write", false, capacity, meters);
        this.thoroughWrites = lane("thorough_write", true, capacity, meters);
    }

    /** Gives a {@link Outcome#DONE} answer, or fails with a 503 {@link Problem}. */
    public Mono<Answer> ask(Ask ask) {
        boolean read = ask.verb() == Ask.Verb.READ;
        return (read ? quickReads : quickWrites).submit(ask).flatMap(reply -> {
            if (reply.answer().outcome() != Outcome.DEFERRED) {
                return settle(reply);
            }
            Ask again = ask.withLoadToken(reply.answer().loadToken());
            return (read ? thoroughReads : thoroughWrites).submit(again).flatMap(this::settle);
        });
    }

    /** Makes thumb-service read a blog's count from MySQL into its caches. If that fails, they expire. */
    public Mono<Void> refresh(long blogId) {
        return thoroughReads
                .submit(new Ask(Ask.Verb.READ, 0, new long[] {blogId}, 0))
                .onErrorComplete()
                .then();
    }

    private Batcher<Ask, Reply> lane(String name, boolean thorough, IntSupplier capacity, MeterRegistry meters) {
        return new Batcher<>(name, asks -> send(asks, thorough), AskBatch.MAX_ASKS, capacity, timer, meters);
    }

    private Mono<List<Reply>> send(List<Ask> asks, boolean thorough) {
        boolean reads = asks.get(0).verb() == Ask.Verb.READ;
        AskBatch batch = new AskBatch(thorough, clock.millis() + AskBatch.DEADLINE_MILLIS, asks);
        long sentAt = System.nanoTime();
        return client.post(thumbService, Internal.ASKS, batch, Answer[].class, reads, DOUBT)
                .filter(answers -> answers.length == asks.size())
                .single()
                .map(answers -> Arrays.stream(answers)
                        .map(answer -> new Reply(answer, sentAt))
                        .toList())
                .onErrorResume(error -> {
                    boolean nothingWritten = reads || error instanceof Problem;
                    Answer failed = Answer.failed(nothingWritten ? Outcome.UNAVAILABLE : Outcome.IN_DOUBT);
                    return Mono.just(Collections.nCopies(asks.size(), new Reply(failed, sentAt)));
                });
    }

    private Mono<Answer> settle(Reply reply) {
        return switch (reply.answer().outcome()) {
            case DONE -> Mono.just(reply.answer());
            case BACKLOG_FULL -> Mono.error(BACKLOG_FULL);
            case UNAVAILABLE, DEFERRED -> Mono.error(Problems.UNAVAILABLE);
            case IN_DOUBT -> {
                // Said any sooner, the user's next action could be overtaken by this write.
                long left = Math.max(0, reply.sentAtNanos() + DOUBT.toNanos() - System.nanoTime());
                yield Mono.delay(Duration.ofNanos(left), timer).then(Mono.error(Problems.OUTCOME_UNKNOWN));
            }
        };
    }
}
