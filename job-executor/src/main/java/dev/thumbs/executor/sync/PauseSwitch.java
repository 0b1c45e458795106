package dev.thumbs.executor.sync;

import dev.thumbs.common.api.SyncConfig;
import dev.thumbs.common.service.LiveConfig;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** {@code paused=true} in this Nacos config stops all syncing. Thumbs are still accepted, up to the backlog limit. */
@Component
class PauseSwitch {

    static final String DATA_ID = SyncConfig.DATA_ID;

    private static final Logger LOG = LoggerFactory.getLogger(PauseSwitch.class);

    private volatile boolean paused;

    PauseSwitch(LiveConfig config, MeterRegistry metrics) {
        config.watch(DATA_ID, this::read);
        Gauge.builder("thumbs.sync.paused", () -> paused ? 1 : 0).register(metrics);
    }

    boolean isOn() {
        return paused;
    }

    private void read(String text) {
        paused = SyncConfig.isPaused(text);
        LOG.info("The sync is {}", paused ? "paused" : "on");
    }
}
