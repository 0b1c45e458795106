package dev.thumbs.common.client;

import dev.thumbs.common.service.Breaker;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.cloud.client.DefaultServiceInstance;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.core.NestedExceptionUtils;
import reactor.core.publisher.Mono;

/** One process of a service: its calls in flight, its Sentinel breaker, and whether it has stopped answering. */
final class Instance extends DefaultServiceInstance {

    private static final Logger LOG = LoggerFactory.getLogger(Instance.class);

    private final String name;
    private final Breaker breaker;
    private final AtomicInteger calls = new AtomicInteger();
    private final AtomicBoolean silent = new AtomicBoolean();
    private final AtomicBoolean probing = new AtomicBoolean();

    Instance(ServiceInstance listed) {
        super(listed.getInstanceId(), listed.getServiceId(), listed.getHost(), listed.getPort(), listed.isSecure());
        this.name = listed.getServiceId() + "@" + listed.getHost() + ":" + listed.getPort();
        this.breaker = new Breaker(name);
    }

    /** Whether an error proves that the request never left. */
    static boolean neverConnected(Throwable error) {
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            if (cause instanceof ConnectException
                    || cause instanceof NoRouteToHostException
                    || cause instanceof UnknownHostException) {
                return true;
            }
        }
        return false;
    }

    int calls() {
        return calls.get();
    }

    /** Whether a call got no answer, and no call or probe has had one since. */
    boolean isSilent() {
        return silent.get();
    }

    /** The call under the breaker, to be subscribed to at once; null if the breaker is open. */
    <T> @Nullable Mono<T> guard(Mono<T> call) {
        Breaker.Call permit = breaker.begin();
        if (permit == null) {
            return null;
        }
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Mono<T> watched = call.doOnSuccess(result -> answered()).doOnError(error -> {
            if (!(error instanceof ErrorAnswer) && !silent.getAndSet(true)) {
                LOG.warn(
                        "{} does not answer: {}",
                        name,
                        NestedExceptionUtils.getMostSpecificCause(error).toString());
            }
            // A refused connection harms no request, so the breaker stays closed for when the process is back.
            failure.set(neverConnected(error) ? null : error);
        });
        // The call ends before its result is passed on. Else the next call would find this instance still busy.
        return Mono.using(calls::incrementAndGet, begun -> watched, begun -> {
            calls.decrementAndGet();
            permit.end(failure.get());
        });
    }

    /** Sends the probe if this instance is silent and no earlier probe is still out. */
    void probeIfSilent(Mono<?> probe) {
        if (silent.get() && probing.compareAndSet(false, true)) {
            probe.doOnSuccess(answer -> answered())
                    .onErrorComplete()
                    .doFinally(end -> probing.set(false))
                    .subscribe();
        }
    }

    private void answered() {
        if (silent.getAndSet(false)) {
            LOG.info("{} answers again", name);
        }
    }
}
