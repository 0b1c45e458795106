package dev.thumbs.deploy.cli;

import dev.thumbs.deploy.platform.Installation;
import dev.thumbs.deploy.platform.Programs;
import dev.thumbs.deploy.setup.Build;
import dev.thumbs.deploy.setup.SystemPackage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

@Command(name = "bench", description = "Runs the benchmark.", preprocessor = RunBench.TakeAll.class)
final class RunBench implements Callable<Integer> {

    private final List<String> arguments = new ArrayList<>();

    /** All arguments, {@code --help} too, are the benchmark's own. */
    static final class TakeAll implements IParameterPreprocessor {

        @Override
        public boolean preprocess(Stack<String> args, CommandSpec command, ArgSpec arg, Map<String, Object> info) {
            while (!args.isEmpty()) {
                ((RunBench) command.userObject()).arguments.add(args.pop());
            }
            return true;
        }
    }

    @Override
    public Integer call() throws IOException {
        Installation installation = Installation.find();
        String classPath = new Build(installation, System.err::println).benchmark();
        if (!arguments.contains("--help")) {
            SystemPackage.install(
                    List.of(SystemPackage.REDIS, SystemPackage.MARIADB, SystemPackage.WRK), System.err::println);
        }
        List<String> command = new ArrayList<>(List.of(
                Installation.java(),
                "-Dthumbs.root=" + installation.root(),
                "-cp",
                classPath,
                "dev.thumbs.system.bench.Bench"));
        command.addAll(arguments);
        return Programs.runAttached(new ProcessBuilder(command));
    }
}
