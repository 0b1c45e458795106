package dev.thumbs.common.client;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.client.loadbalancer.DefaultResponse;
import org.springframework.cloud.client.loadbalancer.EmptyResponse;
import org.springframework.cloud.client.loadbalancer.Request;
import org.springframework.cloud.client.loadbalancer.Response;
import org.springframework.cloud.loadbalancer.core.ReactorServiceInstanceLoadBalancer;
import org.springframework.cloud.loadbalancer.core.ServiceInstanceListSupplier;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Chooses the instance with the fewest calls in flight. Round robin would keep sending writes to a frozen process, and
 * those can't be sent again. Here it collects a call and is passed over; once that call has timed out it gets only
 * probes, unless every instance is silent.
 */
public final class LeastBusyLoadBalancer implements ReactorServiceInstanceLoadBalancer, AutoCloseable {

    /** Nacos pushes changes to its client, so a refresh reads local memory. No request waits for one. */
    private static final Duration REFRESH = Duration.ofMillis(250);

    private static final Comparator<Instance> BEST_FIRST =
            Comparator.comparing(Instance::isSilent).thenComparingInt(Instance::calls);

    /** A request's context: the instances that it must not be given again. */
    record Tried(List<Instance> instances) {}

    private final AtomicInteger rotation = new AtomicInteger();
    private final Disposable refreshing;
    private volatile List<Instance> instances = List.of();

    /** {@code probe} completes if the instance answers at all. */
    public LeastBusyLoadBalancer(ServiceInstanceListSupplier discovery, Function<ServiceInstance, Mono<?>> probe) {
        Mono<?> refresh = Mono.defer(() -> discovery.get().next()).doOnNext(this::update);
        refresh.toFuture().join();
        this.refreshing = Mono.delay(REFRESH, Schedulers.boundedElastic())
                .doOnNext(tick -> instances.forEach(each -> each.probeIfSilent(Mono.defer(() -> probe.apply(each)))))
                .then(refresh)
                .repeat()
                .subscribe();
    }

    @Override
    @SuppressWarnings("rawtypes") // Spring Cloud's signature
    public Mono<Response<ServiceInstance>> choose(Request request) {
        List<Instance> candidates = new ArrayList<>(instances);
        if (request.getContext() instanceof Tried tried) {
            candidates.removeAll(tried.instances());
        }
        Collections.rotate(candidates, rotation.getAndIncrement());
        return Mono.just(
                candidates.isEmpty()
                        ? new EmptyResponse()
                        : new DefaultResponse(Collections.min(candidates, BEST_FIRST)));
    }

    public int callsInFlight() {
        return instances.stream().mapToInt(Instance::calls).sum();
    }

    /** How many instances are not silent. */
    public long answering() {
        return instances.stream().filter(instance -> !instance.isSilent()).count();
    }

    @Override
    public void close() {
        refreshing.dispose();
    }

    /** An empty list is ignored, as a restarted Nacos knows nobody at first. */
    private void update(List<ServiceInstance> listed) {
        List<Instance> known = instances;
        if (!listed.isEmpty()) {
            instances = listed.stream()
                    .map(each -> known.stream()
                            .filter(instance -> instance.getUri().equals(each.getUri()))
                            .findAny()
                            .orElseGet(() -> new Instance(each)))
                    .toList();
        }
    }
}
