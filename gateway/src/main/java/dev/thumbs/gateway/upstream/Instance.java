package dev.thumbs.gateway.upstream;

import com.alibaba.csp.sentinel.AsyncEntry;
import com.alibaba.csp.sentinel.SphU;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.alibaba.csp.sentinel.slots.block.RuleConstant;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRule;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRuleManager;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Mono;

/** One process of a service, behind a Sentinel breaker of its own. */
final class Instance {

    private static final Logger LOG = LoggerFactory.getLogger(Instance.class);
    private static final int FAILURES_TOLERATED = 2;
    private static final int FAILURE_WINDOW_MILLIS = 10_000;
    private static final int REST_SECONDS = 1;

    private final String name;
    private final InetSocketAddress address;
    private final AtomicInteger calls = new AtomicInteger();
    private final AtomicBoolean failing = new AtomicBoolean();
    private volatile long failedAt;

    Instance(String service, InetSocketAddress address) {
        this.name = service + "@" + address.getHostString() + ":" + address.getPort();
        this.address = address;
        DegradeRule breaker = new DegradeRule(name)
                .setGrade(RuleConstant.DEGRADE_GRADE_EXCEPTION_COUNT)
                .setCount(FAILURES_TOLERATED)
                .setMinRequestAmount(1)
                .setStatIntervalMs(FAILURE_WINDOW_MILLIS)
                .setTimeWindow(REST_SECONDS);
        DegradeRuleManager.setRulesForResource(name, Set.of(breaker));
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
        boolean justFailed = failing.get() && System.nanoTime() - failedAt < TimeUnit.SECONDS.toNanos(REST_SECONDS);
        return calls.get() + (justFailed ? (long) Integer.MAX_VALUE : 0);
    }

    /** The call under the breaker, to be subscribed to at once; null if the breaker is open. */
    <T> @Nullable Mono<T> guard(Mono<T> call) {
        AsyncEntry entry;
        try {
            entry = SphU.asyncEntry(name);
        } catch (BlockException open) {
            return null;
        }
        calls.incrementAndGet();
        return call.doOnSuccess(result -> succeeded())
                .doOnError(error -> failed(entry, error))
                .doFinally(signal -> {
                    calls.decrementAndGet();
                    entry.exit();
                });
    }

    /** Drops the breaker of an instance that has left Nacos. */
    void forget() {
        DegradeRuleManager.setRulesForResource(name, null);
    }

    private void succeeded() {
        if (failing.getAndSet(false)) {
            LOG.info("{} answers again", name);
        }
    }

    private void failed(AsyncEntry entry, Throwable error) {
        // A refused connection harms no request, so it leaves the breaker closed for the moment the process is back.
        if (!neverConnected(error)) {
            entry.setError(error);
        }
        failedAt = System.nanoTime();
        if (!failing.getAndSet(true)) {
            LOG.warn("{} is failing: {}", name, error.toString());
        }
    }
}
