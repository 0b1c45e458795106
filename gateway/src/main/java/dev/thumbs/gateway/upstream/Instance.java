package dev.thumbs.gateway.upstream;

import dev.thumbs.common.service.Breaker;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Mono;

/** One process of a service, behind a Sentinel breaker of its own. */
final class Instance {

    private static final Logger LOG = LoggerFactory.getLogger(Instance.class);
    private static final long REST_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final String name;
    private final InetSocketAddress address;
    private final Breaker breaker;
    private final AtomicInteger calls = new AtomicInteger();
    private final AtomicBoolean failing = new AtomicBoolean();
    private volatile long failedAt;

    Instance(String service, InetSocketAddress address) {
        this.name = service + "@" + address.getHostString() + ":" + address.getPort();
        this.address = address;
        this.breaker = new Breaker(name);
    }

    /** Whether an error proves that the request never left. */
    static boolean neverConnected(Throwable error) {
        return error instanceof ConnectException
                || error instanceof NoRouteToHostException
                || error instanceof UnknownHostException;
    }

    InetSocketAddress address() {
        return address;
    }

    int calls() {
        return calls.get();
    }

    boolean isFailing() {
        return failing.get();
    }

    /** Lower is better. A frozen instance collects calls, and so is passed over long before they time out. */
    long burden() {
        boolean justFailed = failing.get() && System.nanoTime() - failedAt < REST_NANOS;
        return calls.get() + (justFailed ? (long) Integer.MAX_VALUE : 0);
    }

    /** The call under the breaker, to be subscribed to at once; null if the breaker is open. */
    <T> @Nullable Mono<T> guard(Mono<T> call) {
        Breaker.Call permit = breaker.begin();
        if (permit == null) {
            return null;
        }
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Mono<T> watched = call.doOnSuccess(result -> succeeded()).doOnError(error -> {
            failed(error);
            // A refused connection harms no request, so the breaker stays closed for when the process is back.
            failure.set(neverConnected(error) ? null : error);
        });
        // The call ends before its result is passed on. Else the next call would find this instance still busy.
        return Mono.using(calls::incrementAndGet, begun -> watched, begun -> {
            calls.decrementAndGet();
            permit.end(failure.get());
        });
    }

    private void succeeded() {
        if (failing.getAndSet(false)) {
            LOG.info("{} answers again", name);
        }
    }

    private void failed(Throwable error) {
        failedAt = System.nanoTime();
        if (!failing.getAndSet(true)) {
            LOG.warn("{} is failing: {}", name, error.toString());
        }
    }
}
