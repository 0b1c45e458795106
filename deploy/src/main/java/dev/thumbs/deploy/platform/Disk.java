package dev.thumbs.deploy.platform;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** The disk that holds a home. */
public record Disk(Path home) {

    /** Less than this would not take a service's unpacked jar, or the next growth of MySQL's files. */
    private static final long LEAST_FREE_MB = 100;

    /** The system's words, and MySQL's. */
    private static final Pattern FULL =
            Pattern.compile("No space left on device|Disk quota exceeded|Disk (is )?full|with error 28\\b");

    /** What to tell the operator, if the disk is full or nearly so. */
    public Optional<String> shortage() {
        return freeMegabytes() < LEAST_FREE_MB ? Optional.of(advice()) : Optional.empty();
    }

    /** Puts the disk first in a failure's message if it is to blame: few programs say so plainly. */
    PlatformException explain(RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        boolean full = shortage().isPresent() || FULL.matcher(message).find();
        return new PlatformException(full ? advice() + ". " + message : message, failure);
    }

    private String advice() {
        return "the disk of " + home + " is full, with " + freeMegabytes() + " MB free: make room, but delete nothing"
                + " in data/ (see \"The disk is full\" in docs/operations.md)";
    }

    private long freeMegabytes() {
        return home.toFile().getUsableSpace() >> 20;
    }
}
