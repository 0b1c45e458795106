package dev.thumbs.deploy.platform;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;

/** {@code settings.yml} in the home: a Spring config file that a person writes and every service reads. */
record SettingsFile(Path path) {

    static final String NAME = "settings.yml";

    private static final String TEMPLATE = """
            # Spring settings for every service of this platform. docs/configuration.md lists them.
            # A service reads this file when it starts. `thumbs up` never changes it.
            #
            # thumbs:
            #   site:
            #     accounts: false
            #     public-likers: false
            """;

    void createIfAbsent() {
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            Home.writePrivately(path, TEMPLATE);
        }
    }

    /** Each setting under its dotted name. A list is one value, and so are the values that several documents give. */
    Map<String, String> read() {
        LoaderOptions strict = new LoaderOptions();
        strict.setAllowDuplicateKeys(false);
        Map<String, String> settings = new LinkedHashMap<>();
        try {
            for (Object document : new Yaml(new SafeConstructor(strict)).loadAll(text())) {
                if (document instanceof Map<?, ?> names) {
                    names.forEach((name, value) -> flatten(String.valueOf(name), value, settings));
                } else if (document != null) {
                    throw mistake("it must hold lines of the form `name: value`, with a space after the colon");
                }
            }
        } catch (MarkedYAMLException e) {
            throw new PlatformException(
                    "%s, line %d, column %d: %s"
                            .formatted(
                                    path,
                                    e.getProblemMark().getLine() + 1,
                                    e.getProblemMark().getColumn() + 1,
                                    e.getProblem()),
                    e);
        } catch (YAMLException e) {
            throw mistake(String.valueOf(e.getMessage()));
        }
        return settings;
    }

    PlatformException mistake(String what) {
        return new PlatformException(path + ": " + what);
    }

    private String text() {
        try {
            return Files.exists(path, LinkOption.NOFOLLOW_LINKS) ? Files.readString(path) : "";
        } catch (CharacterCodingException e) {
            throw new PlatformException(path + " must be saved as UTF-8", e);
        } catch (IOException e) {
            throw new PlatformException("can't read " + path + ": " + e, e);
        }
    }

    private static void flatten(String name, @Nullable Object value, Map<String, String> settings) {
        if (value instanceof Map<?, ?> members) {
            members.forEach((member, inner) -> flatten(name + "." + member, inner, settings));
        } else {
            settings.merge(
                    name,
                    Objects.toString(value, ""),
                    (first, second) -> List.of(first, second).toString());
        }
    }
}
