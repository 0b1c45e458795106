package dev.thumbs.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Installation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs the {@code thumbs} script as a user does, on the jars that are already built. */
record Shell(Map<String, String> variables) {

    record Result(int status, String out, String err) {

        String succeeded() {
            assertThat(status).as(err).isZero();
            return out;
        }

        /** The one line that names the cause. */
        String failed() {
            assertThat(status).as(out).isNotZero();
            assertThat(err).hasLineCount(1).startsWith("thumbs: ");
            return err;
        }
    }

    static Shell in(Path home) {
        return new Shell(Map.of("THUMBS_HOME", home.toString(), "THUMBS_BUILD", "no"));
    }

    Shell with(String name, Object value) {
        Map<String, String> more = new HashMap<>(variables);
        more.put(name, value.toString());
        return new Shell(more);
    }

    Result thumbs(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, Installation.find().root().resolve("thumbs").toString());
        Path err = Files.createTempFile("thumbs-", ".err");
        try {
            ProcessBuilder builder = new ProcessBuilder(command).redirectError(err.toFile());
            builder.environment().keySet().removeIf(name -> name.matches("THUMBS_(?!SERVER_BIN).*|.*JAVA.*_OPTIONS"));
            builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
            builder.environment().putAll(variables);
            Process process = builder.start();
            String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return new Result(process.waitFor(), out, Files.readString(err));
        } finally {
            Files.delete(err);
        }
    }
}
