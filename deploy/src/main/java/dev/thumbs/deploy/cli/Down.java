package dev.thumbs.deploy.cli;

import dev.thumbs.deploy.platform.Platform;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "down", description = "Stops what `up` started, gracefully. Data stays.")
final class Down implements Runnable {

    @Parameters(paramLabel = "NAME", description = "Stops only these processes or modules.")
    private List<String> names = new ArrayList<>();

    @Override
    public void run() {
        if (!Platform.existsIn(Local.home())) {
            System.out.println("There is no platform in " + Local.home().toAbsolutePath());
            return;
        }
        Platform platform = Local.platform();
        platform.options().progress(System.out::println);
        platform.down(Local.select(platform, names));
        System.out.println("Stopped. Data stays in " + platform.home());
    }
}
