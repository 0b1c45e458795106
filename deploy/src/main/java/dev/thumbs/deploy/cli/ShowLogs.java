package dev.thumbs.deploy.cli;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.PlatformException;
import dev.thumbs.deploy.platform.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "logs", description = "Shows the end of a process's log, or of all logs.")
final class ShowLogs implements Callable<Integer> {

    @Option(
            names = {"-n", "--lines"},
            paramLabel = "N",
            description = "Lines from each log. Default: ${DEFAULT-VALUE}.")
    private int lines = 100;

    @Option(
            names = {"-f", "--follow"},
            description = "Keeps printing as the logs grow.")
    private boolean follow;

    @Parameters(paramLabel = "NAME", description = "A process or module, as `status` names them.")
    private List<String> names = new ArrayList<>();

    @Override
    public Integer call() {
        List<String> logs = Local.select(Local.platform(), names).stream()
                .map(Member::logFile)
                .filter(Files::exists)
                .map(Path::toString)
                .toList();
        if (logs.isEmpty()) {
            throw new PlatformException("there is no such log yet");
        }
        List<String> tail = new ArrayList<>(List.of("tail", "-n", Integer.toString(lines)));
        if (follow) {
            tail.add("-F");
        }
        tail.addAll(logs);
        return Programs.runAttached(new ProcessBuilder(tail));
    }
}
