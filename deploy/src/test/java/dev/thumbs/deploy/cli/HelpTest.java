package dev.thumbs.deploy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class HelpTest {

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final CommandLine thumbs =
            Thumbs.commandLine().setOut(new PrintWriter(out, true)).setErr(new PrintWriter(err, true));

    /** The benchmark prints its own help. */
    static Stream<String> commands() {
        return Thumbs.commandLine().getSubcommands().keySet().stream().filter(name -> !name.equals("bench"));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasHelp(String command) {
        assertThat(thumbs.execute(command, "--help")).isZero();
        assertThat(out.toString()).startsWith("Usage: thumbs " + command);
    }

    @ParameterizedTest
    @MethodSource("commands")
    void theManualNamesEveryCommandAndOption(String command) throws IOException {
        String manual = Files.readString(Path.of("../docs/commands.md"));
        assertThat(manual).contains("`" + command);
        assertThat(thumbs.getSubcommands().get(command).getCommandSpec().options())
                .extracting(OptionSpec::longestName)
                .allSatisfy(option -> assertThat(manual).contains(option));
    }

    @ParameterizedTest
    @CsvSource({
        "frobnicate, frobnicate",
        "token, --user",
        "token --user 0, --user must be a whole number",
        "token --user 7.9, --user must be a whole number",
        "token --user 9223372036854775808, --user must be a whole number",
        "token --user 1 --minutes 0, --minutes",
        "up --executors 0, 1 to 8 executors",
        "up --thumb-services many, --thumb-services",
        "up --redis ring, --redis",
        "status --url gateway --token abc, http://",
        "job reconcile --url http://127.0.0.1:1 --token-file absent, absent"
    })
    void badArgumentsGetOneLineThatNamesTheCause(String arguments, String cause) {
        assertThat(thumbs.execute(arguments.split(" ", -1))).isNotZero();
        assertThat(err.toString()).hasLineCount(1).startsWith("thumbs: ").contains(cause);
    }
}
