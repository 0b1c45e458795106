package dev.thumbs.gateway.batching;

import dev.thumbs.gateway.http.Problems;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.core.scheduler.Scheduler;
import reactor.util.context.ContextView;

/**
 * Merges the items that arrive while a call is out into the next call. Nothing lingers: a lone item leaves at once,
 * and batches grow with the load.
 *
 * @param <Q> an item
 * @param <A> one item's result
 */
public final class Batcher<Q, A> {

    /** Calls out at once. Fewer calls mean larger batches, and so less work for each item. */
    static final int CALLS_AT_ONCE = 1;

    /** A call that has been out this long stops holding up the next, which can go to another instance. */
    static final long PATIENCE_MILLIS = 25;

    private record Item<Q, A>(Q question, MonoSink<A> result) {}

    private final Function<List<Q>, Mono<List<A>>> call;
    private final String lane;
    private final int maxBatch;
    private final IntSupplier capacity;
    private final Scheduler timer;
    private final DistributionSummary sizes;

    // All guarded by this.
    private final Queue<Item<Q, A>> waiting = new ArrayDeque<>();
    private int unanswered;
    private int turnsTaken;
    private boolean sending;

    /**
     * Opens a lane.
     *
     * @param call answers each item, in order. It must end by itself, so it needs a time-out
     * @param capacity how many items may be waiting or out; more are refused with a 503
     */
    public Batcher(
            String lane,
            Function<List<Q>, Mono<List<A>>> call,
            int maxBatch,
            IntSupplier capacity,
            Scheduler timer,
            MeterRegistry meters) {
        this.lane = lane;
        this.call = call;
        this.maxBatch = maxBatch;
        this.capacity = capacity;
        this.timer = timer;
        this.sizes = DistributionSummary.builder("thumbs.gateway.batch.size")
                .tag("lane", lane)
                .register(meters);
        Gauge.builder("thumbs.gateway.batch.unanswered", this::unanswered)
                .tag("lane", lane)
                .register(meters);
    }

    public Mono<A> submit(Q question) {
        return Mono.create(result -> {
            if (enqueue(new Item<>(question, result))) {
                sendWaiting();
            } else {
                result.error(Problems.OVERLOADED);
            }
        });
    }

    private synchronized int unanswered() {
        return unanswered;
    }

    private synchronized boolean enqueue(Item<Q, A> item) {
        if (unanswered >= capacity.getAsInt()) {
            return false;
        }
        unanswered++;
        return waiting.add(item);
    }

    /** One thread at a time sends, in a loop, so that calls which fail at once don't recurse. */
    private void sendWaiting() {
        synchronized (this) {
            if (sending || turnsTaken >= CALLS_AT_ONCE) {
                return;
            }
            sending = true;
        }
        for (List<Item<Q, A>> batch = nextBatch(); batch != null; batch = nextBatch()) {
            send(batch);
        }
    }

    private synchronized @Nullable List<Item<Q, A>> nextBatch() {
        if (waiting.isEmpty() || turnsTaken >= CALLS_AT_ONCE) {
            sending = false;
            return null;
        }
        turnsTaken++;
        int size = Math.min(waiting.size(), maxBatch);
        List<Item<Q, A>> batch = new ArrayList<>(size);
        while (batch.size() < size) {
            batch.add(waiting.remove());
        }
        return batch;
    }

    private void send(List<Item<Q, A>> batch) {
        sizes.record(batch.size());
        AtomicBoolean hasTurn = new AtomicBoolean(true);
        Disposable patience = timer.schedule(() -> release(hasTurn, 0), PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        List<Q> questions = batch.stream().map(Item::question).toList();
        List<ContextView> contexts =
                batch.stream().map(item -> item.result().contextView()).toList();
        BatchSpans.around(lane, contexts, Mono.defer(() -> call.apply(questions)))
                .filter(answers -> answers.size() == batch.size())
                .single()
                .doOnTerminate(() -> {
                    patience.dispose();
                    release(hasTurn, batch.size());
                })
                .subscribe(
                        answers -> {
                            for (int i = 0; i < batch.size(); i++) {
                                batch.get(i).result().success(answers.get(i));
                            }
                        },
                        error -> batch.forEach(item -> item.result().error(error)));
    }

    private void release(AtomicBoolean hasTurn, int answered) {
        synchronized (this) {
            unanswered -= answered;
            if (hasTurn.getAndSet(false)) {
                turnsTaken--;
            }
        }
        sendWaiting();
    }
}
