package dev.thumbs.common.client;

import dev.thumbs.common.model.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.client.loadbalancer.DefaultRequest;
import reactor.core.publisher.Mono;

/** Another service, as its callers see it: a request goes to one instance, and to the next only when that is safe. */
public record Service(String name, LeastBusyLoadBalancer loadBalancer) {

    private static final String OUTCOME_UNKNOWN = "outcome_unknown";

    /** Whether a failure of {@link #call} leaves open that the request took effect. */
    public static boolean mayHaveArrived(Throwable failure) {
        return !(failure instanceof Problem problem) || problem.code().equals(OUTCOME_UNKNOWN);
    }

    /**
     * Makes the request. It fails with a 503 {@link Problem} that names no address: {@code outcome_unknown} if it is
     * not repeatable and may have arrived, else {@code service_unavailable}.
     *
     * @param repeatable whether a request that may have arrived can be sent once more
     * @param timeout for all attempts together
     */
    public <T> Mono<T> call(boolean repeatable, Duration timeout, Function<ServiceInstance, Mono<T>> request) {
        return Mono.defer(() -> new Attempts<>(this, repeatable, timeout, request).next("no instance is registered"));
    }

    private Problem unavailable(String cause) {
        String sentence = cause.endsWith(".") ? cause : cause + ".";
        return Problem.unavailable("service_unavailable", name + " is unavailable: " + sentence);
    }

    /** One call's way through the instances. */
    private static final class Attempts<T> {

        private final Service service;
        private final boolean repeatable;
        private final long deadlineNanos;
        private final Function<ServiceInstance, Mono<T>> request;
        private final List<Instance> tried = new ArrayList<>();
        private boolean repeated;

        Attempts(Service service, boolean repeatable, Duration timeout, Function<ServiceInstance, Mono<T>> request) {
            this.service = service;
            this.repeatable = repeatable;
            this.deadlineNanos = System.nanoTime() + timeout.toNanos();
            this.request = request;
        }

        Mono<T> next(String lastCause) {
            return service.loadBalancer
                    .choose(new DefaultRequest<>(new LeastBusyLoadBalancer.Tried(tried)))
                    .flatMap(choice -> {
                        Duration left = Duration.ofNanos(deadlineNanos - System.nanoTime());
                        if (!(choice.getServer() instanceof Instance instance) || left.isNegative()) {
                            return Mono.error(service.unavailable(lastCause));
                        }
                        tried.add(instance);
                        Mono<T> call = instance.guard(
                                Mono.defer(() -> request.apply(instance)).timeout(left));
                        return call == null ? next("its circuit breaker is open") : call.onErrorResume(this::recover);
                    });
        }

        private Mono<T> recover(Throwable error) {
            if (Instance.neverConnected(error)) {
                return next("it takes no connection");
            }
            String cause = error instanceof ErrorAnswer
                    ? String.valueOf(error.getMessage())
                    : error instanceof TimeoutException ? "it did not answer in time" : "the connection broke";
            if (!repeatable) {
                return Mono.error(Problem.unavailable(
                        OUTCOME_UNKNOWN,
                        service.name + " failed: " + cause + ". The change may or may not have been made."));
            }
            if (repeated) {
                return Mono.error(service.unavailable(cause));
            }
            repeated = true;
            return next(cause);
        }
    }
}
