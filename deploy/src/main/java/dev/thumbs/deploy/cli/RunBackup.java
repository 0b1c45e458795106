package dev.thumbs.deploy.cli;

import dev.thumbs.deploy.platform.Backup;
import dev.thumbs.deploy.platform.Platform;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Dumps the local platform's database, without a pause.")
final class RunBackup implements Runnable {

    @Parameters(paramLabel = "FILE", description = "A new file. It gets mode 600, as it holds password hashes.")
    private Path file = Path.of("");

    @Override
    public void run() {
        Platform platform = Local.platform();
        platform.options().progress(System.out::println);
        new Backup(platform).writeTo(file);
        System.out.println("The backup is in " + file);
    }
}
