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
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Runs the {@code thumbs} script as a user does, on the jars that are already built. */
public record Shell(Map<String, String> variables) {

    public record Result(int status, String out, String err) {

        public String succeeded() {
            assertThat(status).as(err).isZero();
            return out;
        }

        /** The one line that names the cause. */
        public String failed() {
            assertThat(status).as(out).isNotZero();
            assertThat(err).hasLineCount(1).startsWith("thumbs: ");
            return err;
        }
    }

    public static Shell in(Path home) {
        return new Shell(Map.of("THUMBS_HOME", home.toString(), "THUMBS_BUILD", "no"));
    }

    public Shell with(String name, Object value) {
        Map<String, String> more = new HashMap<>(variables);
        more.put(name, value.toString());
        return new Shell(more);
    }

    public Result thumbs(String... arguments) throws IOException, InterruptedException {
        Path err = Files.createTempFile("thumbs-", ".err");
        try {
            Process process = command(arguments).redirectError(err.toFile()).start();
            String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return new Result(process.waitFor(), out, Files.readString(err));
        } finally {
            Files.delete(err);
        }
    }

    /** Runs a command until the moment has come, judged also by what it has printed, and ends it with kill -9. */
    public void killWhen(Predicate<String> moment, String... arguments) throws IOException, InterruptedException {
        Path out = Files.createTempFile("thumbs-", ".out");
        Process process = command(arguments)
                .redirectErrorStream(true)
                .redirectOutput(out.toFile())
                .start();
        try {
            while (!moment.test(Files.readString(out))) {
                assertThat(process.waitFor(10, TimeUnit.MILLISECONDS))
                        .as("it ended before the moment: %s", Files.readString(out))
                        .isFalse();
            }
        } finally {
            process.destroyForcibly().waitFor();
            Files.delete(out);
        }
    }

    private ProcessBuilder command(String... arguments) {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, Installation.find().root().resolve("thumbs").toString());
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.matches("THUMBS_(?!SERVER_BIN).*|.*JAVA.*_OPTIONS"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(variables);
        return builder;
    }
}
