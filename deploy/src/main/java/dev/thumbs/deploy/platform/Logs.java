package dev.thumbs.deploy.platform;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads why a program failed from what it printed. */
final class Logs {

    private static final long ROLL_BYTES = 20 << 20;
    private static final int READ_BYTES = 1 << 20;
    private static final Pattern ERROR = Pattern.compile(
            "\\bERROR\\b|FATAL|^Error\\b|^E: |^Unrecognized|Exception\\b|OutOfMemoryError|No space left");

    private Logs() {}

    /** Sets a long log aside, and returns the offset at which the next run's output starts. */
    static long beginRun(Path log) throws IOException {
        if (Files.exists(log) && Files.size(log) > ROLL_BYTES) {
            Files.move(log, Path.of(log + ".old"), StandardCopyOption.REPLACE_EXISTING);
        }
        return Files.exists(log) ? Files.size(log) : 0;
    }

    /** The end of what was written from {@code offset} on. */
    static String since(Path log, long offset) {
        try (InputStream in = Files.newInputStream(log)) {
            long size = Files.size(log);
            in.skipNBytes(Math.max(offset <= size ? offset : 0, size - READ_BYTES));
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Spring Boot's failure report, else the deepest cause of the last stack trace, else the first error or last line. */
    static String cause(String output) {
        List<String> lines = output.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
        int report = lines.lastIndexOf("Description:");
        if (report >= 0) {
            int action = lines.lastIndexOf("Action:");
            return String.join(" ", lines.subList(report + 1, action > report ? action : lines.size()));
        }
        return last(lines.stream()
                        .filter(line -> line.startsWith("Caused by: "))
                        .toList())
                .map(line -> line.substring("Caused by: ".length()))
                .or(() -> lines.stream().filter(ERROR.asPredicate()).findFirst())
                .or(() -> last(lines))
                .orElse("it printed nothing");
    }

    private static Optional<String> last(List<String> lines) {
        return lines.isEmpty() ? Optional.empty() : Optional.of(lines.get(lines.size() - 1));
    }
}
