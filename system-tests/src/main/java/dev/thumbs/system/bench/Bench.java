package dev.thumbs.system.bench;

import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.PlatformOptions;
import dev.thumbs.system.bench.report.Report;
import dev.thumbs.system.bench.scenarios.Scenario;
import dev.thumbs.system.bench.scenarios.Sizes;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code thumbs bench} command. */
@Command(
        name = "thumbs bench",
        description = "Measures a scratch platform through its gateway, and checks what the load left in MySQL.",
        footer = "%nThe status is 1 if a check failed. docs/performance.md describes the method.",
        showDefaultValues = true,
        sortOptions = false)
public final class Bench implements Callable<Integer> {

    @Parameters(
            paramLabel = "SCENARIO",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "Any of: ${COMPLETION-CANDIDATES}. Without any, all but the last four.")
    private List<Scenario> named = new ArrayList<>();

    @Option(names = "--rounds", description = "How often each scenario runs.")
    private int rounds = 3;

    @Mixin
    private Sizes sizes = new Sizes();

    @Option(
            names = "--peer",
            paramLabel = "NAME=URL",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "A running peer to alternate with. A second one runs only the `thumbs` scenario.")
    private Map<String, URI> peers = new LinkedHashMap<>();

    @Option(
            names = "--attach",
            paramLabel = "HOME",
            description = "Use the platform that runs in this home, and leave it running. It gets millions of rows.")
    private @Nullable Path attach;

    @Option(names = "--port", description = "The scratch platform's gateway port.")
    private int port = 8280;

    @Option(names = "--out", paramLabel = "FOLDER", description = "Where the results go.")
    private Path out = Path.of(".thumbs", "bench", "" + Instant.now().truncatedTo(ChronoUnit.SECONDS));

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    public static void main(String[] args) {
        System.setProperty("mariadb.logging.disable", "true");
        System.setProperty("slf4j.internal.verbosity", "ERROR");
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((e, command, parsed) -> {
                    command.getErr().println("thumbs: " + (e.getMessage() == null ? e : e.getMessage()));
                    return 1;
                })
                .execute(args));
    }

    @Override
    public Integer call() throws Exception {
        sizes.validate();
        if (rounds < 1) {
            throw new IllegalArgumentException("--rounds must be 1 or more");
        }
        Report report = new Report(out, System.out);
        Rounds work = new Rounds(scenarios(), rounds, sizes, peers, report);
        if (attach != null) {
            work.run(Platform.open(attach));
        } else {
            onScratchPlatform(work, report);
        }
        System.out.println("\n" + report.markdown() + "\nSaved in " + out);
        return report.hasFailures() ? 1 : 0;
    }

    private Set<Scenario> scenarios() {
        if (!named.isEmpty()) {
            return EnumSet.copyOf(named);
        }
        Set<Scenario> usual = EnumSet.allOf(Scenario.class);
        usual.removeIf(scenario -> scenario.kind() == Scenario.Kind.ON_REQUEST);
        return usual;
    }

    /** The platform's logs stay beside the results. Its data, which can be gigabytes, does not. */
    private void onScratchPlatform(Rounds work, Report report) throws Exception {
        Path home = Files.createTempDirectory(out, "platform").toAbsolutePath();
        Platform platform = new Platform(new PlatformOptions(home, port).progress(report::progress));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            platform.down();
            platform.members()
                    .forEach(member ->
                            FileUtils.deleteQuietly(member.dataDirectory().toFile()));
        }));
        platform.up();
        work.run(platform);
    }
}
