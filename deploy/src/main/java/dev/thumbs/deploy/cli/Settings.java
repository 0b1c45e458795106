package dev.thumbs.deploy.cli;

import java.io.IOException;
import java.util.Properties;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "settings",
        description =
                "Prints the Spring properties that `up` gives a process, secrets included, to run it from an IDE.")
final class Settings implements Callable<Integer> {

    @Parameters(paramLabel = "NAME", description = "A process, as `status` names it.")
    private String name = "";

    @Override
    public Integer call() throws IOException {
        Properties properties = new Properties();
        properties.putAll(Local.platform().settings(name));
        properties.remove("logging.threshold.console");
        properties.store(System.out, name);
        return 0;
    }
}
