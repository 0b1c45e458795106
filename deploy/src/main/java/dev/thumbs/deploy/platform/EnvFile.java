package dev.thumbs.deploy.platform;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A file of {@code NAME=value} lines that only its owner can read. */
public final class EnvFile {

    static final String PORT = "THUMBS_PORT";
    static final String EXECUTORS = "THUMBS_EXECUTORS";
    static final String THUMB_SERVICES = "THUMBS_THUMB_SERVICES";
    static final String TOPOLOGY = "THUMBS_TOPOLOGY";
    static final String XXL_ADMIN_URL = "THUMBS_XXL_ADMIN_URL";
    static final String URL = "THUMBS_URL";
    static final String NACOS_ADDRESS = "THUMBS_NACOS_ADDRESS";
    static final String REDIS_PORT = "THUMBS_REDIS_PORT";
    static final String DB_PORT = "THUMBS_DB_PORT";
    static final String DB_NAME = "THUMBS_DB_NAME";
    static final String DB_USER = "THUMBS_DB_USER";

    /** All that {@code up} writes here besides the secrets. */
    static final Set<String> ADDRESSES = Set.of(
            PORT,
            EXECUTORS,
            THUMB_SERVICES,
            TOPOLOGY,
            XXL_ADMIN_URL,
            URL,
            NACOS_ADDRESS,
            REDIS_PORT,
            DB_PORT,
            DB_NAME,
            DB_USER);

    private final Path file;

    public EnvFile(Path file) {
        this.file = file;
    }

    public Map<String, String> read() {
        Map<String, String> values = new TreeMap<>();
        if (!Files.exists(file)) {
            return values;
        }
        try {
            for (String line : Files.readAllLines(file)) {
                int equals = line.indexOf('=');
                if (equals > 0) {
                    values.put(line.substring(0, equals), line.substring(equals + 1));
                }
            }
            return values;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Generates the secrets that the file lacks. */
    public void completeSecrets() {
        Map<String, String> values = read();
        int known = values.size();
        for (Secret secret : Secret.values()) {
            values.computeIfAbsent(secret.variable(), absent -> secret.generate());
        }
        if (values.size() > known) {
            update(values);
        }
    }

    Optional<String> get(String name) {
        return Optional.ofNullable(read().get(name)).filter(value -> !value.isEmpty());
    }

    int number(String name, int fallback) {
        return get(name).map(Integer::valueOf).orElse(fallback);
    }

    void update(Map<String, String> changes) {
        Map<String, String> values = read();
        if (values.entrySet().containsAll(changes.entrySet()) && Files.exists(file)) {
            return;
        }
        values.putAll(changes);
        Home.writePrivately(
                file,
                values.entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + entry.getValue() + "\n")
                        .collect(Collectors.joining()));
    }
}
