package dev.thumbs.gateway.batching;

import dev.thumbs.common.api.Answer.Outcome;
import dev.thumbs.gateway.clock.DeadlineClock;
import dev.thumbs.gateway.limits.LiveLimits;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.InstantSource;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;

/** Opens batchers and lanes, each with its metrics and within the limit {@code maxInFlight}. */
@Component
public final class Batchers {

    private final IntSupplier capacity;
    private final Scheduler timer;
    private final InstantSource clock;
    private final MeterRegistry meters;

    @Autowired
    Batchers(LiveLimits limits, Scheduler eventLoops, DeadlineClock clock, MeterRegistry meters) {
        this(() -> limits.now().maxInFlight(), eventLoops, clock, meters);
    }

    public Batchers(IntSupplier capacity, Scheduler timer, InstantSource clock, MeterRegistry meters) {
        this.capacity = capacity;
        this.timer = timer;
        this.clock = clock;
        this.meters = meters;
    }

    public <Q, A> Batcher<Q, A> open(String name, int maxBatch, Function<List<Q>, Mono<List<A>>> call) {
        return new Batcher<>(name, call, maxBatch, capacity, timer, meters);
    }

    public <Q, A> Lane<Q, A> lane(
            String name, BiFunction<Long, List<Q>, Mono<List<A>>> send, Function<A, Outcome> outcomeOf) {
        return new Lane<>(name, this, clock, send, outcomeOf);
    }
}
