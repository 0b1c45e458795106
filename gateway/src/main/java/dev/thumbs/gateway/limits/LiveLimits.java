package dev.thumbs.gateway.limits;

import dev.thumbs.common.limits.AddressRanges;
import dev.thumbs.common.limits.Limits;
import dev.thumbs.common.service.LiveConfig;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/** The limits in force: the defaults, until Nacos has a valid config, and the last valid one from then on. */
@Component
public final class LiveLimits implements HealthIndicator {

    private static final Logger LOG = LoggerFactory.getLogger(LiveLimits.class);

    private final LiveConfig config;
    private final Map<String, String> mistakes = new ConcurrentHashMap<>();
    private volatile Limits limits = Limits.DEFAULTS;
    private volatile AddressRanges denied = new AddressRanges(List.of());

    LiveLimits(LiveConfig config) {
        this.config = config;
        follow(Limits.DATA_ID, text -> {
            limits = Limits.parse(text);
            denied = new AddressRanges(limits.deniedAddresses());
            LOG.info("In force: {}", limits);
        });
    }

    public Limits now() {
        return limits;
    }

    public boolean denies(InetAddress client) {
        return denied.contains(client);
    }

    /** Follows a Nacos config. While the reader refuses its text, this health component says why. */
    public void follow(String dataId, Consumer<String> reader) {
        config.watch(dataId, text -> {
            try {
                reader.accept(text);
                mistakes.remove(dataId);
            } catch (IllegalArgumentException refused) {
                mistakes.put(dataId, dataId + " is ignored: " + refused.getMessage());
                throw refused;
            }
        });
    }

    @Override
    public Health health() {
        String reason = String.join("; ", mistakes.values());
        return (reason.isEmpty() ? Health.up() : Health.status("DEGRADED").withDetail("reason", reason)).build();
    }
}
