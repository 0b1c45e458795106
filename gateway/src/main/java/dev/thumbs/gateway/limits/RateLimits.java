package dev.thumbs.gateway.limits;

import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Exchange;
import dev.thumbs.gateway.http.Problems;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.net.InetAddress;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.springframework.stereotype.Component;

/** Charges a request to its caller, and throws a 429 when their allowance is spent. */
@Component
public final class RateLimits {

    private static final Problem RATE_LIMITED =
            new Problem(429, "rate_limited", "Too many requests. Wait for the seconds given in Retry-After.");

    private final LiveLimits limits;
    private final Map<Rate, Counter> refusals = new EnumMap<>(Rate.class);

    RateLimits(LiveLimits limits, MeterRegistry meters) {
        this.limits = limits;
        for (Rate rate : Rate.values()) {
            refusals.put(
                    rate,
                    meters.counter(
                            "thumbs.gateway.refusals", "limit", rate.name().toLowerCase(Locale.ROOT)));
        }
    }

    /** Admins are not limited: imports run on their tokens, and they must get through an overload. */
    public void charge(Exchange exchange, Caller caller, InetAddress client) {
        if (caller.admin()) {
            return;
        }
        if (caller.isAnonymous()) {
            chargeAddress(exchange, client);
        } else {
            take(exchange, exchange.isRead() ? Rate.USER_READS : Rate.USER_WRITES, caller.userId());
        }
        if (limits.now().totalRequestsPerSecond() > 0 && !admits(Rate.TOTAL, Rate.TOTAL)) {
            throw Problems.OVERLOADED;
        }
    }

    public void chargeAddress(Exchange exchange, InetAddress client) {
        take(exchange, Rate.ADDRESS_REQUESTS, ClientAddresses.subscriber(client));
    }

    /** Goes by the address even with a token, as anyone can sign up for more tokens. */
    public void chargeSignIn(Exchange exchange, InetAddress client) {
        take(exchange, Rate.SIGN_INS, ClientAddresses.subscriber(client));
    }

    private void take(Exchange exchange, Rate rate, Object who) {
        if (!admits(rate, who)) {
            exchange.setHeader(HttpHeaderNames.RETRY_AFTER, Integer.toString(rate.seconds()));
            throw RATE_LIMITED;
        }
    }

    private boolean admits(Rate rate, Object who) {
        boolean admitted = rate.admits(who);
        if (!admitted) {
            Objects.requireNonNull(refusals.get(rate)).increment();
        }
        return admitted;
    }
}
