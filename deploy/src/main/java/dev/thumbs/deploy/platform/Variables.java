package dev.thumbs.deploy.platform;

import dev.thumbs.deploy.api.Http;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.core.type.TypeReference;

/**
 * The {@code THUMBS_*} settings of a home: those in this command's environment, over those that {@code up} was given
 * earlier. An empty value ends a setting, and so does a later change to the same setting in {@code settings.yml}.
 */
final class Variables {

    static final String SERVER_BIN = "THUMBS_SERVER_BIN";
    static final String XXL_JAR = "THUMBS_XXL_ADMIN_JAR";
    static final String XXL_SCHEMA = "THUMBS_XXL_ADMIN_SCHEMA";

    /** Files that the command itself reads, perhaps from another working directory next time. */
    static final Set<String> PATHS = Set.of(SERVER_BIN, XXL_JAR, XXL_SCHEMA);

    /** These concern one command, and so do the names in the env file, which people load into their shell. */
    private static final Set<String> NOT_SETTINGS =
            Set.of("THUMBS_HOME", "THUMBS_TOKEN", "THUMBS_BUILD", "THUMBS_MAVEN");

    /** A value, and what {@code settings.yml} said of the same setting when it was given. */
    record Remembered(String value, String inFile) {}

    private final Path file;
    private final SettingsFile settings;
    private final Map<String, String> given = new TreeMap<>();

    Variables(Path home, Map<String, String> environment) {
        file = home.resolve("variables.json");
        settings = new SettingsFile(home.resolve(SettingsFile.NAME));
        environment.forEach((name, value) -> {
            if (isSetting(name)) {
                boolean path = PATHS.contains(name) && !value.isBlank();
                given.put(name, path ? Path.of(value).toAbsolutePath().toString() : value);
            }
        });
    }

    static boolean isSetting(String name) {
        return name.startsWith("THUMBS_")
                && !NOT_SETTINGS.contains(name)
                && !EnvFile.ADDRESSES.contains(name)
                && Arrays.stream(Secret.values())
                        .noneMatch(secret -> secret.variable().equals(name));
    }

    /** One of {@link #PATHS}. It doesn't read {@code settings.yml}, so {@code down} works whatever that holds. */
    Optional<Path> path(String name) {
        return Optional.ofNullable(given.get(name))
                .or(() -> Optional.ofNullable(remembered().get(name)).map(Remembered::value))
                .filter(value -> !value.isBlank())
                .map(Path::of);
    }

    Map<String, String> inForce() {
        Map<String, String> values = new TreeMap<>();
        current().forEach((name, setting) -> values.put(name, setting.value()));
        return values;
    }

    /** Stores those in force, and returns the way to undo that: a value that stops a start must not stay. */
    Runnable remember() {
        Map<String, Remembered> before = remembered();
        Map<String, Remembered> now = current();
        if (now.equals(before)) {
            return () -> {};
        }
        store(now);
        return () -> store(before);
    }

    private Map<String, Remembered> current() {
        Map<String, String> written = settings.read();
        Map<String, Remembered> all = remembered();
        all.entrySet().removeIf(entry -> {
            String now = inFile(entry.getKey(), written);
            return !now.isEmpty() && !now.equals(entry.getValue().inFile());
        });
        all.replaceAll((name, earlier) -> new Remembered(earlier.value(), inFile(name, written)));
        given.forEach((name, value) -> all.put(name, new Remembered(value, inFile(name, written))));
        all.values().removeIf(setting -> setting.value().isBlank());
        return all;
    }

    private static String inFile(String variable, Map<String, String> written) {
        return written.entrySet().stream()
                .filter(setting -> SettingNames.sets(variable, setting.getKey()))
                .map(setting -> "=" + setting.getValue())
                .collect(Collectors.joining());
    }

    private Map<String, Remembered> remembered() {
        return Files.exists(file)
                ? Http.JSON.readValue(file, new TypeReference<TreeMap<String, Remembered>>() {})
                : new TreeMap<>();
    }

    private void store(Map<String, Remembered> values) {
        Home.writePrivately(file, Http.JSON.writerWithDefaultPrettyPrinter().writeValueAsString(values));
    }
}
