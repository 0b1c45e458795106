package dev.thumbs.gateway.limits;

import dev.thumbs.common.limits.AddressRanges;
import dev.thumbs.common.limits.Limits;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.service.LiveConfig;
import java.net.InetAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/** The limits in force: the defaults, until Nacos has a valid config, and the last valid one from then on. */
@Component
public final class LiveLimits implements HealthIndicator {

    private static final Logger LOG = LoggerFactory.getLogger(LiveLimits.class);
    private static final String DATA_ID = "thumbs-limits.json";
    private static final Problem DENIED = new Problem(403, "address_denied", "Requests from this address are refused.");

    private volatile Limits limits = Limits.DEFAULTS;
    private volatile AddressRanges denied = new AddressRanges(List.of());
    private volatile @Nullable String mistake;

    LiveLimits(LiveConfig config) {
        Rate.enforce(limits);
        config.watch(DATA_ID, this::change);
    }

    public Limits now() {
        return limits;
    }

    public void refuseIfDenied(InetAddress client) {
        if (denied.contains(client)) {
            throw DENIED;
        }
    }

    @Override
    public Health health() {
        String cause = mistake;
        return cause == null
                ? Health.up().build()
                : Health.status("DEGRADED").withDetail("ignored", cause).build();
    }

    private synchronized void change(String text) {
        try {
            Limits next = Limits.parse(text);
            denied = new AddressRanges(next.deniedAddresses());
            Rate.enforce(next);
            limits = next;
            mistake = null;
            LOG.info("In force: {}", next);
        } catch (IllegalArgumentException refused) {
            mistake = DATA_ID + ": " + refused.getMessage();
            throw refused;
        }
    }
}
