package dev.thumbs.deploy.cli;

import dev.thumbs.deploy.platform.EnvFile;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "secrets", description = "Generates the secrets that an env file lacks, for Compose or Kubernetes.")
final class GenerateSecrets implements Runnable {

    @Parameters(paramLabel = "FILE", description = "Created with mode 600. Values that it already has stay.")
    private Path file = Path.of("");

    @Override
    public void run() {
        new EnvFile(file).completeSecrets();
        System.out.println("The secrets are in " + file);
    }
}
