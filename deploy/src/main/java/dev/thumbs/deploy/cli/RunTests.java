package dev.thumbs.deploy.cli;

import dev.thumbs.deploy.platform.Installation;
import dev.thumbs.deploy.platform.PlatformException;
import dev.thumbs.deploy.setup.Build;
import dev.thumbs.deploy.setup.SystemPackage;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "test",
        description =
                "Installs what is missing, then runs the format check, the linters, the type checks and the tests.")
final class RunTests implements Runnable {

    @Option(names = "--all", description = "Adds the tests tagged slow: the full fault suite.")
    private boolean all;

    @Parameters(paramLabel = "ARG", description = "More arguments for Maven, after --.")
    private List<String> more = new ArrayList<>();

    @Override
    public void run() {
        Build build = new Build(Installation.find(), System.out::println);
        build.requireCheckout();
        SystemPackage.install(List.of(SystemPackage.values()), System.out::println);
        // Without clean, the compiler would skip up-to-date classes, and Error Prone with it.
        List<String> arguments =
                new ArrayList<>(List.of("-ntp", all ? "-Pchecks,slow" : "-Pchecks", "clean", "verify"));
        arguments.addAll(more);
        if (!build.maven(arguments)) {
            throw new PlatformException("a check or a test failed; Maven's report is above");
        }
    }
}
