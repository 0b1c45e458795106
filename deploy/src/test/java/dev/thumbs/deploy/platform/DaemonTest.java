package dev.thumbs.deploy.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DaemonTest {

    @TempDir
    Path folder;

    @Test
    void aStalePidFileEndsNoStranger() throws IOException {
        Process stranger = new ProcessBuilder("sleep", "600").start();
        try {
            Files.writeString(folder.resolve("pid"), stranger.pid() + "\n");

            assertThat(daemon().find()).isEmpty();
            daemon().terminate();
            daemon().awaitEnd(Duration.ZERO);

            assertThat(stranger.isAlive()).isTrue();
            assertThat(folder.resolve("pid")).doesNotExist();
        } finally {
            stranger.destroyForcibly();
        }
    }

    @Test
    void aLaterCommandFindsAndStopsAFrozenProcess() throws IOException {
        Daemon starter = daemon();
        Path log = Files.createFile(folder.resolve("log"));
        starter.start(new ProcessBuilder("tail", "-f", log.toString()), log);
        ProcessHandle process = starter.find().orElseThrow();
        try {
            Await.until("it is found by its pid file", () -> daemon().find().isPresent());
            daemon().signal("STOP");

            daemon().terminate();

            assertThat(Await.within(Duration.ofSeconds(60), () -> !process.isAlive()))
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
    }

    private Daemon daemon() {
        return new Daemon(folder.resolve("pid"), folder + "/");
    }
}
