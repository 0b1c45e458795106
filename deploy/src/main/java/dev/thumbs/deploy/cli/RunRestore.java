package dev.thumbs.deploy.cli;

import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.Restore;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Replaces the local platform's database with a backup, and starts the platform.",
        footer = "%nBlocks, erasures, password changes and sign-outs stay as they are now. All else that MySQL stored"
                + " after the backup is lost. If the command is cut short, run it again.")
final class RunRestore implements Runnable {

    @Parameters(paramLabel = "FILE", description = "Written by `thumbs backup`, or by mysqldump.")
    private Path file = Path.of("");

    @Override
    public void run() {
        Restore.requireBackup(file);
        Platform platform = new Platform(Local.options().progress(System.out::println));
        Local.installAndBuild(platform, platform.members());
        new Restore(platform).from(file);
        System.out.println("Restored " + file + ". Thumbs is up at " + platform.url());
    }
}
