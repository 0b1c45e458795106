package dev.thumbs.gateway.upstream;

import dev.thumbs.gateway.http.Problems;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;

/** A service: chooses the instance for each call, and another when that is safe. */
public final class Upstream {

    private static final Comparator<Instance> LEAST_BURDENED = Comparator.comparingLong(Instance::burden);

    private final String name;
    private final Scheduler timer;
    private final AtomicInteger rotation = new AtomicInteger();
    private volatile List<Instance> instances = List.of();

    public Upstream(String name, Scheduler timer) {
        this.name = name;
        this.timer = timer;
    }

    /**
     * Makes a request of the least busy instance. If it can't be connected to, the next one is tried.
     *
     * @param repeatable whether a request that may have arrived can be sent once more, to another instance
     * @return fails with {@link Problems#UNAVAILABLE} if no instance is left. Unless the request is repeatable, that
     *     means it was never sent; after any other error it may have been
     */
    public <T> Mono<T> call(boolean repeatable, Duration timeout, Function<InetSocketAddress, Mono<T>> request) {
        return Mono.defer(() -> {
            List<Instance> untried = new ArrayList<>(instances);
            Collections.rotate(untried, rotation.getAndIncrement());
            return attempt(untried, repeatable, timeout, request);
        });
    }

    /** How many calls are out. */
    public int calls() {
        return instances.stream().mapToInt(Instance::calls).sum();
    }

    /** Takes the registered addresses. An empty list is ignored, as a restarted Nacos knows nobody at first. */
    public void update(Set<InetSocketAddress> addresses) {
        if (addresses.isEmpty()) {
            return;
        }
        List<Instance> known = instances;
        instances = addresses.stream()
                .map(address -> known.stream()
                        .filter(instance -> instance.address().equals(address))
                        .findAny()
                        .orElseGet(() -> new Instance(name, address)))
                .toList();
    }

    /** How many instances did not fail their last call. */
    long answering() {
        return instances.stream().filter(instance -> !instance.isFailing()).count();
    }

    private <T> Mono<T> attempt(
            List<Instance> untried,
            boolean repeatable,
            Duration timeout,
            Function<InetSocketAddress, Mono<T>> request) {
        while (!untried.isEmpty()) {
            Instance instance = Collections.min(untried, LEAST_BURDENED);
            untried.remove(instance);
            Mono<T> call = instance.guard(
                    Mono.defer(() -> request.apply(instance.address())).timeout(timeout, timer));
            if (call != null) {
                return call.onErrorResume(error -> {
                    if (Instance.neverConnected(error)) {
                        return attempt(untried, repeatable, timeout, request);
                    }
                    return repeatable ? attempt(untried, false, timeout, request) : Mono.error(error);
                });
            }
        }
        return Mono.error(Problems.UNAVAILABLE);
    }
}
