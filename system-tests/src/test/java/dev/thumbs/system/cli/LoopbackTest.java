package dev.thumbs.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.harness.SystemTest;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A local platform keeps to itself. The evidence is in /proc. */
@EnabledOnOs(OS.LINUX)
class LoopbackTest extends SystemTest {

    private static final String LISTENING = "0A";
    private static final String UNCONNECTED = "07";
    private static final String LOOPBACK = "0100007F:";

    private interface Reader {
        String read(Path entry) throws IOException;
    }

    @Test
    void everyProcessListensOnLoopbackOnly() throws IOException {
        for (Member member : site.platform().members()) {
            assertThat(addresses(member, LISTENING, "tcp", "tcp6"))
                    .as(member.name())
                    .isNotEmpty()
                    .allMatch(address -> address.contains(LOOPBACK));
            assertThat(addresses(member, UNCONNECTED, "udp", "udp6"))
                    .as("UDP sockets of %s", member)
                    .isEmpty();
        }
    }

    /** An ordinary user could not write elsewhere. */
    @Test
    void everyProcessLogsUnderTheHome() throws IOException {
        for (Member member : site.platform().members()) {
            assertThat(openFiles(member))
                    .filteredOn(file -> file.endsWith(".log"))
                    .as(member.name())
                    .isNotEmpty()
                    .allMatch(file -> Path.of(file).startsWith(site.platform().home()));
        }
    }

    @Test
    void nacosSendsItsMetricsNowhere() throws IOException {
        Member nacos = site.platform().member("nacos");

        assertThat(each(nacos, "task", thread -> Files.readString(thread.resolve("comm"))))
                .isNotEmpty()
                .noneMatch(name -> name.contains("-metrics"));
    }

    /** The local addresses, in hexadecimal, of a process's sockets in one state. */
    private static List<String> addresses(Member member, String state, String... tables) throws IOException {
        List<String> open = openFiles(member);
        List<String> lines = new ArrayList<>();
        for (String table : tables) {
            Path file = Path.of("/proc/net", table);
            lines.addAll(Files.exists(file) ? Files.readAllLines(file) : List.of());
        }
        return lines.stream()
                .map(line -> line.strip().split("\\s+"))
                .filter(row -> row[3].equals(state) && open.contains("socket:[" + row[9] + "]"))
                .map(row -> row[1])
                .toList();
    }

    private static List<String> openFiles(Member member) throws IOException {
        return each(member, "fd", fd -> Files.readSymbolicLink(fd).toString());
    }

    private static List<String> each(Member member, String folder, Reader reader) throws IOException {
        List<String> values = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(Path.of("/proc/" + member.pid(), folder))) {
            for (Path entry : entries) {
                try {
                    values.add(reader.read(entry));
                } catch (IOException gone) {
                    // The file was closed, or the thread ended, since it was listed.
                }
            }
        }
        return values;
    }
}
