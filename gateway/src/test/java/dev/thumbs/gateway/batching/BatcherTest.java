package dev.thumbs.gateway.batching;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.gateway.http.Problems;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;
import reactor.test.scheduler.VirtualTimeScheduler;

class BatcherTest {

    private record Call(List<Integer> items, Sinks.One<List<Integer>> reply) {
        void answer() {
            reply.tryEmitValue(negated(items)).orThrow();
        }
    }

    private final VirtualTimeScheduler time = VirtualTimeScheduler.create();
    private final List<Call> calls = new ArrayList<>();

    @Test
    void aLoneItemLeavesAtOnce() {
        CompletableFuture<Integer> result = batcher(10, 100).submit(7).toFuture();

        calls.get(0).answer();

        assertThat(result).isCompletedWithValue(-7);
    }

    @Test
    void itemsThatWaitedLeaveTogetherUpToTheBatchSize() {
        Batcher<Integer, Integer> batcher = busy(batcher(3, 100));
        List<CompletableFuture<Integer>> results = submit(batcher, 4);
        assertThat(calls).hasSize(Batcher.CALLS_AT_ONCE);

        calls.get(0).answer();
        assertThat(lastCall().items()).containsExactly(1, 2, 3);
        lastCall().answer();
        assertThat(lastCall().items()).containsExactly(4);
        lastCall().answer();

        assertThat(results).map(result -> result.getNow(0)).containsExactly(-1, -2, -3, -4);
    }

    @Test
    void aSlowCallStopsHoldingUpTheNextAndGivesUpItsTurnOnlyOnce() {
        Batcher<Integer, Integer> batcher = busy(batcher(10, 100));
        time.advanceTimeBy(Duration.ofMillis(Batcher.PATIENCE_MILLIS));
        busy(batcher);
        assertThat(calls).hasSize(2 * Batcher.CALLS_AT_ONCE);
        submit(batcher, 2);

        calls.get(0).answer();
        assertThat(calls).hasSize(2 * Batcher.CALLS_AT_ONCE);

        time.advanceTimeBy(Duration.ofMillis(Batcher.PATIENCE_MILLIS));
        assertThat(lastCall().items()).containsExactly(1, 2);
    }

    @Test
    void itemsPastTheCapacityAreRefusedUntilSomeAreAnswered() {
        Batcher<Integer, Integer> batcher = busy(batcher(10, Batcher.CALLS_AT_ONCE));

        assertThat(batcher.submit(1).toFuture())
                .failsWithin(Duration.ZERO)
                .withThrowableThat()
                .withCause(Problems.OVERLOADED);

        calls.get(0).answer();
        assertThat(batcher.submit(2).toFuture()).isNotDone();
    }

    @Test
    void aCallWithTooFewAnswersFailsItsItemsAndNoOthers() {
        Batcher<Integer, Integer> batcher = batcher(10, 100);
        CompletableFuture<Integer> first = batcher.submit(1).toFuture();
        CompletableFuture<Integer> second = batcher.submit(2).toFuture();

        calls.get(0).reply().tryEmitValue(List.of()).orThrow();
        calls.get(1).answer();

        assertThat(first).isCompletedExceptionally();
        assertThat(second).isCompletedWithValue(-2);
    }

    @Test
    void aLongQueueOfCallsThatEndAtOnceDoesNotOverflowTheStack() {
        Sinks.One<List<Integer>> gate = Sinks.one();
        Batcher<Integer, Integer> batcher =
                busy(batcher(items -> items.contains(0) ? gate.asMono() : Mono.just(negated(items)), 1, 100_000));
        List<CompletableFuture<Integer>> results = submit(batcher, 20_000);

        gate.tryEmitValue(List.of(0)).orThrow();

        assertThat(results).allMatch(result -> result.getNow(0) < 0);
    }

    @Test
    void everyItemFromManyThreadsGetsItsOwnAnswer() {
        Batcher<Integer, Integer> batcher =
                batcher(items -> Mono.just(negated(items)).publishOn(Schedulers.parallel()), 50, 1000);

        Long right = Flux.range(1, 20_000)
                .flatMap(
                        item -> batcher.submit(item)
                                .subscribeOn(Schedulers.parallel())
                                .filter(r -> r == -item),
                        200)
                .count()
                .block(Duration.ofMinutes(1));

        assertThat(right).isEqualTo(20_000);
    }

    private Batcher<Integer, Integer> batcher(int maxBatch, int capacity) {
        return batcher(
                items -> {
                    calls.add(new Call(items, Sinks.one()));
                    return lastCall().reply().asMono();
                },
                maxBatch,
                capacity);
    }

    private Batcher<Integer, Integer> batcher(
            Function<List<Integer>, Mono<List<Integer>>> call, int maxBatch, int capacity) {
        return new Batcher<>("test", call, maxBatch, () -> capacity, time, new SimpleMeterRegistry());
    }

    /** Takes all the turns, with calls of item 0. */
    private static Batcher<Integer, Integer> busy(Batcher<Integer, Integer> batcher) {
        for (int i = 0; i < Batcher.CALLS_AT_ONCE; i++) {
            batcher.submit(0).subscribe();
        }
        return batcher;
    }

    private static List<CompletableFuture<Integer>> submit(Batcher<Integer, Integer> batcher, int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(item -> batcher.submit(item).toFuture())
                .toList();
    }

    private Call lastCall() {
        return calls.get(calls.size() - 1);
    }

    private static List<Integer> negated(List<Integer> items) {
        return items.stream().map(item -> -item).toList();
    }
}
