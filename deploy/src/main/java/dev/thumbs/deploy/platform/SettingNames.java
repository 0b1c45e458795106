package dev.thumbs.deploy.platform;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A set of Spring property names, matched as loosely as Spring binds them. */
final class SettingNames {

    private static final Pattern ROW = Pattern.compile("(?m)^\\| `(thumbs\\.[a-z0-9.-]+)` \\|");

    private final List<String> names;

    SettingNames(Collection<String> names) {
        this.names = names.stream().map(SettingNames::uniform).toList();
    }

    /** The services' {@code thumbs.*} settings. The manual lists them, and a test holds that list to the code. */
    static SettingNames documented() {
        try {
            String manual = Files.readString(Installation.find().root().resolve("docs/configuration.md"));
            return new SettingNames(
                    ROW.matcher(manual).results().map(row -> row.group(1)).toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether {@code THUMBS_SITE_PUBLIC_LIKERS}, say, sets {@code thumbs.site.public-likers}. */
    static boolean sets(String variable, String property) {
        return uniform(variable).equals(uniform(property).replace(".", ""));
    }

    boolean has(String property) {
        return names.contains(uniform(property));
    }

    /** Whether the name is a heading above some of these, as {@code thumbs.site} is. */
    boolean hasBelow(String heading) {
        return names.stream().anyMatch(name -> name.startsWith(uniform(heading) + "."));
    }

    boolean hasVariable(String variable) {
        return names.stream().anyMatch(name -> sets(variable, name));
    }

    /** Spring ignores case, dashes and underscores. An index such as {@code [0]} names a part of a list. */
    private static String uniform(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[-_]|\\[\\d+]$", "");
    }
}
