package dev.thumbs.deploy.platform;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A process that outlives its starter, and that later commands find by its pid file. */
final class Daemon {

    private final Path pidFile;
    private final String mark;
    private volatile @Nullable Process child;

    /** Pids are reused, so a process counts as this one only if {@code mark} is on its command line. */
    Daemon(Path pidFile, String mark) {
        this.pidFile = pidFile;
        this.mark = mark;
    }

    void start(ProcessBuilder program, Path log) throws IOException {
        // A session of its own keeps the terminal's Ctrl-C and hang-up away. macOS has only nohup.
        List<String> command = new ArrayList<>(
                List.of(Programs.find("setsid").map(Path::toString).orElse("nohup")));
        // The process writes its own pid, so no kill of this command leaves one that can't be found.
        command.addAll(List.of("sh", "-c", "echo $$ > \"$0\" && exec \"$@\"", pidFile.toString()));
        command.addAll(program.command());
        child = program.command(command)
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
    }

    Optional<ProcessHandle> find() {
        Process own = child;
        if (own != null && own.isAlive()) {
            return Optional.of(own.toHandle());
        }
        try {
            return ProcessHandle.of(Long.parseLong(Files.readString(pidFile).strip()))
                    .filter(process -> process.info().commandLine().orElse("").contains(mark));
        } catch (IOException | NumberFormatException noPid) {
            return Optional.empty();
        }
    }

    void signal(String name) {
        find().ifPresent(
                        process -> Programs.run(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())));
    }

    /** Asks the process to end, waking it if it is frozen. */
    void terminate() {
        find().ifPresent(process -> {
            signal("CONT");
            process.destroy();
        });
    }

    /** Gives the process {@code grace} to end, then kills it. */
    void awaitEnd(Duration grace) {
        if (grace.isZero() || !Await.within(grace, () -> find().isEmpty())) {
            find().ifPresent(ProcessHandle::destroyForcibly);
            Await.until("the process in " + pidFile + " has ended", () -> find().isEmpty());
        }
        try {
            Files.deleteIfExists(pidFile);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
