package dev.thumbs.deploy.platform;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * How far a process has come, for the command that follows one that was killed. It is kept in empty files, which even
 * a full disk takes.
 */
final class Phase {

    private final Path ready;
    private final Path stopping;

    Phase(Path runFolder, String name) {
        ready = runFolder.resolve(name + ".ready");
        stopping = runFolder.resolve(name + ".stopping");
    }

    /** Whether the process was seen ready, and all that follows its start was done. */
    boolean isReady() {
        return Files.exists(ready);
    }

    boolean isStopping() {
        return Files.exists(stopping);
    }

    void launching() throws IOException {
        Files.deleteIfExists(ready);
        Files.deleteIfExists(stopping);
    }

    void ready() {
        try {
            Files.write(ready, new byte[0]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void stopping() {
        try {
            Files.write(stopping, new byte[0]);
        } catch (IOException ignored) {
            // Nothing may keep a process from being stopped. The mark only matters if this command is killed too.
        }
    }
}
