package dev.thumbs.deploy.setup;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code deploy/build}, around a shell script that ends as Maven can. */
class BuildScriptTest {

    @ParameterizedTest
    @CsvSource({"exit 0, true", "exit 1, true", "kill -9 $$, false", "kill -9 $PPID, false"})
    void whatAKilledBuildWroteIsRemoved(String ending, boolean kept, @TempDir Path root) throws Exception {
        Path script = Files.createDirectory(root.resolve("deploy")).resolve("build");
        Files.copy(Path.of("build"), script);
        Path earlier = Files.createFile(
                Files.createDirectories(root.resolve("gateway/target")).resolve("earlier.jar"));
        Files.writeString(root.resolve("maven"), "sleep 0.1; touch gateway/target/new.jar; " + ending);
        ProcessBuilder build = new ProcessBuilder("sh", script.toString(), "package");
        build.environment().put("THUMBS_MAVEN", "sh maven");
        build.start().waitFor();

        assertThat(new ProcessBuilder("sh", script.toString()).start().waitFor())
                .isZero();

        assertThat(Files.exists(root.resolve("gateway/target/new.jar"))).isEqualTo(kept);
        assertThat(earlier).exists();
    }
}
