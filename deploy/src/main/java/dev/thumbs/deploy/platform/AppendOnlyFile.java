package dev.thumbs.deploy.platform;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Explains why a Redis refused its append-only file. Redis mends a tail that is cut short, but not one of zeros. */
final class AppendOnlyFile {

    private static final Pattern REFUSAL = Pattern.compile("Bad file format reading the append only file (\\S+):");
    private static final String RUNBOOK = "\"Redis refuses its append-only file\" in docs/operations.md";

    private AppendOnlyFile() {}

    /** Empty unless {@code output} is that of a Redis that stopped at a damaged file. */
    static Optional<String> diagnose(String output, Path dataDirectory) {
        Matcher refusal = REFUSAL.matcher(output);
        if (!refusal.find()) {
            return Optional.empty();
        }
        Path file = dataDirectory.resolve("appendonlydir").resolve(refusal.group(1));
        long zeros = trailingZeros(file);
        if (zeros == 0) {
            return Optional.of("its append-only file " + file
                    + " is damaged, and cutting it there may lose thumbs: read " + RUNBOOK);
        }
        return Optional.of(("its append-only file ends in %d zero bytes, as after a power cut. No answered thumb is in"
                        + " them. Copy the folder, run `redis-check-aof --fix '%s'`, and start again: %s")
                .formatted(zeros, file.resolveSibling("appendonly.aof.manifest"), RUNBOOK));
    }

    private static long trailingZeros(Path file) {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            byte[] block = new byte[1 << 16];
            long zeros = 0;
            for (int length = in.read(block); length > 0; length = in.read(block)) {
                for (int i = 0; i < length; i++) {
                    zeros = block[i] == 0 ? zeros + 1 : 0;
                }
            }
            return zeros;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
