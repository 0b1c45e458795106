package dev.thumbs.executor.sync;

import dev.thumbs.common.service.LiveConfig;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Properties;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** {@code paused=true} in this Nacos config stops all syncing. Thumbs are still accepted, up to the backlog limit. */
@Component
class PauseSwitch {

    static final String DATA_ID = "thumbs-sync.properties";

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
        Properties settings = new Properties();
        try {
            settings.load(new StringReader(text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String value = settings.getProperty("paused", settings.isEmpty() ? "false" : "");
        paused = switch (value.strip().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw new IllegalArgumentException("it must say paused=true or paused=false");
        };
        LOG.info("The sync is {}", paused ? "paused" : "on");
    }
}
