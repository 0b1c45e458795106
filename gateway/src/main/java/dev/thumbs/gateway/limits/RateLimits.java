package dev.thumbs.gateway.limits;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.thumbs.common.limits.Limits;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Exchanges;
import dev.thumbs.gateway.http.Problems;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/**
 * The rates of {@code thumbs-limits.json}, for every request under {@code /api}. They are not Sentinel's parameter
 * rules because those follow the wall clock: after a step back, they lock active users out until it has caught up.
 */
@Component
@Order(-100)
public final class RateLimits implements WebFilter {

    private static final int MAX_CALLERS = 200_000;

    /** Counts each caller's requests in a window that opens with their first, on the monotonic clock. */
    private static final class Rate {

        private final Cache<Object, AtomicInteger> windows;
        private final Counter refusals;
        private final Problem refusal;

        Rate(String name, int seconds, Problem refusal, MeterRegistry meters) {
            this.windows = Caffeine.newBuilder()
                    .expireAfterWrite(Duration.ofSeconds(seconds))
                    .maximumSize(MAX_CALLERS)
                    .executor(Runnable::run)
                    .build();
            this.refusals = meters.counter("thumbs.gateway.refusals", "limit", name);
            this.refusal = refusal.withHeader(HttpHeaders.RETRY_AFTER, Integer.toString(seconds));
        }

        AtomicInteger countOf(Object caller) {
            return windows.get(caller, first -> new AtomicInteger());
        }

        void charge(Object caller, int allowance) {
            refuseIf(countOf(caller).incrementAndGet() > allowance);
        }

        void refuseIf(boolean spent) {
            if (spent) {
                refusals.increment();
                throw refusal;
            }
        }
    }

    private final LiveLimits limits;
    private final Rate userWrites;
    private final Rate userReads;
    private final Rate addressRequests;
    private final Rate badTokens;
    private final Rate signIns;
    private final Rate total;

    RateLimits(LiveLimits limits, MeterRegistry meters) {
        this.limits = limits;
        this.userWrites = new Rate("user_writes", 1, Problems.RATE_LIMITED, meters);
        this.userReads = new Rate("user_reads", 1, Problems.RATE_LIMITED, meters);
        this.addressRequests = new Rate("address_requests", 1, Problems.RATE_LIMITED, meters);
        this.badTokens = new Rate("bad_tokens", 1, Problems.RATE_LIMITED, meters);
        this.signIns = new Rate("sign_ins", 60, Problems.RATE_LIMITED, meters);
        this.total = new Rate("total", 1, Problems.OVERLOADED, meters);
    }

    /** Admins are not limited: imports run on their tokens, and they must get through an overload. */
    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        Caller caller = Exchanges.caller(exchange);
        if (caller.admin() || !Exchanges.isApi(exchange)) {
            return chain.filter(exchange);
        }
        Limits now = limits.now();
        Object address = ClientAddresses.subscriber(Exchanges.client(exchange));
        if (checksPassword(exchange)) {
            signIns.charge(address, now.signInsPerMinute()); // Even with a token, as anyone can sign up for more.
            if (!caller.isAnonymous()) {
                signIns.charge(caller, now.signInsPerMinute());
            }
        }
        if (caller.isAnonymous()) {
            addressRequests.charge(address, now.addressRequestsPerSecond());
        } else if (Exchanges.isRead(exchange)) {
            userReads.charge(caller.userId(), now.userReadsPerSecond());
        } else {
            userWrites.charge(caller.userId(), now.userWritesPerSecond());
        }
        if (now.totalRequestsPerSecond() > 0) {
            total.charge(total, now.totalRequestsPerSecond());
        }
        return chain.filter(exchange);
    }

    /** Runs a costly token check, unless too many from this address have just failed. One that passes is free. */
    public Mono<Caller> verifying(InetAddress client, Supplier<Mono<Caller>> check) {
        Object address = ClientAddresses.subscriber(client);
        badTokens.refuseIf(badTokens.countOf(address).get() >= limits.now().addressRequestsPerSecond());
        return check.get().doOnError(Problem.class, refusal -> {
            if (refusal.status() == 401) {
                badTokens.countOf(address).incrementAndGet();
            }
        });
    }

    private static boolean checksPassword(ServerWebExchange exchange) {
        return switch (Exchanges.path(exchange)) {
            case "/api/users", "/api/sessions" -> Exchanges.is(exchange, HttpMethod.POST);
            case "/api/users/me/password" -> Exchanges.is(exchange, HttpMethod.PUT);
            default -> false;
        };
    }
}
