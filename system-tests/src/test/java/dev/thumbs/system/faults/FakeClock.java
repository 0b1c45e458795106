package dev.thumbs.system.faults;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.thumbs.deploy.platform.PlatformOptions;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A wall clock that a test moves while processes run on it, through libfaketime. Monotonic timers are left alone. */
public final class FakeClock implements AutoCloseable {

    /** A process reads the offset at most once a second, counted in whole seconds. */
    private static final Duration NOTICED = Duration.ofMillis(2100);

    private final Path offset;
    private Site.Change installed = () -> {};

    public FakeClock() {
        try {
            offset = Files.createTempFile("thumbs-clock-", ".txt");
            Files.writeString(offset, "+0\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Restarts these processes or modules on a new fake clock. Closing restarts them on the real one. */
    public static FakeClock install(Site site, String... names) {
        FakeClock clock = new FakeClock();
        clock.installed = site.restartWith(clock::applyTo, names);
        return clock;
    }

    /** Makes a process, or a module's, run on this clock from its next start. */
    public void applyTo(PlatformOptions options, String name) {
        Map.of(
                        // With libc's malloc ahead of jemalloc, which would ask for the time while libfaketime starts.
                        "LD_PRELOAD", library() + ":libc.so.6",
                        "FAKETIME_TIMESTAMP_FILE", offset.toString(),
                        "FAKETIME_CACHE_DURATION", "1",
                        "FAKETIME_DONT_FAKE_MONOTONIC", "1",
                        // That workaround would end a JVM's timed waits at once.
                        "FAKETIME_FORCE_MONOTONIC_FIX", "0",
                        "NO_FAKE_STAT", "1")
                .forEach((key, value) -> options.environment(name, key, value));
    }

    /** Sets the distance from the real time, and returns once the processes have noticed. */
    public void shift(Duration ahead) {
        shift(List.of(this), ahead);
    }

    /** Moves several clocks at once. */
    public static void shift(Collection<FakeClock> clocks, Duration ahead) {
        try {
            for (FakeClock clock : clocks) {
                Path next = clock.offset.resolveSibling(clock.offset.getFileName() + ".next");
                Files.writeString(next, String.format(Locale.ROOT, "%+.3f%n", ahead.toMillis() / 1000.0));
                Files.move(next, clock.offset, ATOMIC_MOVE);
            }
            Thread.sleep(NOTICED.toMillis());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        installed.close();
        offset.toFile().deleteOnExit();
    }

    private static Path library() {
        try (Stream<Path> folders = Files.list(Path.of("/usr/lib"))) {
            return folders.map(folder -> folder.resolve("faketime/libfaketimeMT.so.1"))
                    .filter(Files::exists)
                    .findFirst()
                    .orElseThrow(() -> new IllegalStateException("Install Debian's package faketime"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
