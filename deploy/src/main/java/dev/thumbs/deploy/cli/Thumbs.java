package dev.thumbs.deploy.cli;

import dev.thumbs.common.model.Problem;
import dev.thumbs.deploy.api.ApiException;
import dev.thumbs.deploy.platform.PlatformException;
import dev.thumbs.deploy.transfer.Export;
import dev.thumbs.deploy.transfer.Import;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code thumbs} command. */
@Command(
        name = "thumbs",
        description = "Runs and operates a Thumbs platform.",
        footer = {
            "",
            "THUMBS_HOME (default .thumbs) holds all data, logs and secrets. THUMBS_PORT (default 8080) is the"
                    + " gateway's port; the others follow from it."
        },
        subcommands = {
            Up.class,
            Down.class,
            Status.class,
            ShowLogs.class,
            Token.class,
            RunJob.class,
            Import.class,
            Export.class,
            RunBackup.class,
            RunRestore.class,
            Config.class,
            Settings.class,
            Provision.class,
            GenerateSecrets.class,
            RunTests.class,
            RunBench.class
        })
public final class Thumbs {

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    private Thumbs() {}

    public static void main(String[] args) {
        System.setProperty("mariadb.logging.disable", "true");
        System.exit(commandLine().execute(args));
    }

    public static CommandLine commandLine() {
        return new CommandLine(new Thumbs())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, args) -> fail(
                        e.getCommandLine(),
                        e.getMessage() + " (see "
                                + e.getCommandLine().getCommandSpec().qualifiedName() + " --help)",
                        CommandLine.ExitCode.USAGE))
                .setExecutionExceptionHandler((e, command, parsed) ->
                        fail(command, isExplained(e) ? String.valueOf(e.getMessage()) : e.toString(), 1));
    }

    private static boolean isExplained(Exception e) {
        return e instanceof PlatformException
                || e instanceof ApiException
                || e instanceof Problem
                || e instanceof IllegalArgumentException;
    }

    private static int fail(CommandLine command, String cause, int status) {
        command.getErr().println("thumbs: " + cause.strip().replaceAll("\\s*\\R\\s*", " "));
        return status;
    }
}
