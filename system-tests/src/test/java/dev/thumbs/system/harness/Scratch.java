package dev.thumbs.system.harness;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.Platform;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.springframework.util.FileSystemUtils;

/** Folders and ports for platforms that live as long as a test run. */
public final class Scratch {

    private static final int PORTS = 100;
    private static final Path LOGS = Path.of("target", "platform-logs");

    private Scratch() {}

    static Path home() {
        try {
            return Files.createTempDirectory("thumbs-test-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** {@code THUMBS_PORT}, unless it is unset or a platform already runs there. */
    static int sharedPort() {
        String given = System.getenv("THUMBS_PORT");
        return given != null && isFree(Integer.parseInt(given)) ? Integer.parseInt(given) : freePorts();
    }

    /** The first of a free range, below the ports that outgoing connections take. */
    public static int freePorts() {
        return ThreadLocalRandom.current()
                .ints(50, 220, 300)
                .map(hundred -> hundred * PORTS)
                .filter(first -> IntStream.range(first, first + PORTS).allMatch(Scratch::isFree))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("No free range of ports"));
    }

    /** Ends the platform, keeps its logs under {@code target}, and deletes its data. Safe to repeat. */
    static void discard(Platform platform) {
        if (!Files.exists(platform.home())) {
            return;
        }
        platform.members().stream().filter(Member::isRunning).forEach(Member::kill);
        try {
            Path kept = Files.createDirectories(LOGS.resolve(platform.home().getFileName()));
            for (Member member : platform.members()) {
                if (Files.exists(member.logFile())) {
                    Files.copy(member.logFile(), kept.resolve(member.name() + ".log"));
                }
            }
            FileSystemUtils.deleteRecursively(platform.home());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isFree(int port) {
        try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return probe.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
