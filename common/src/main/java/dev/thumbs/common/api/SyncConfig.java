package dev.thumbs.common.api;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Properties;

/** The sync's pause switch in Nacos, as job-executor reads it and {@code thumbs config} checks it. */
public final class SyncConfig {

    public static final String DATA_ID = "thumbs-sync.properties";

    private static final String PAUSED = "paused";

    private SyncConfig() {}

    /** Throws an {@link IllegalArgumentException} that names the mistake in any other text than the switch's. */
    public static boolean isPaused(String text) {
        Properties settings = new Properties();
        try {
            settings.load(new StringReader(text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (String name : settings.stringPropertyNames()) {
            if (!name.equals(PAUSED)) {
                throw new IllegalArgumentException("it has no setting " + name + ", only paused=true or paused=false");
            }
        }
        return switch (settings.getProperty(PAUSED, "false").strip().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw new IllegalArgumentException("it must say paused=true or paused=false");
        };
    }
}
