package dev.thumbs.deploy.platform;

import dev.thumbs.deploy.api.Api;
import dev.thumbs.deploy.api.ApiException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** Dumps a local platform's database in one transaction, while it runs or not. */
public final class Backup {

    private final Platform platform;

    public Backup(Platform platform) {
        this.platform = platform;
    }

    /** The file appears whole or not at all, with mode 600. */
    public void writeTo(Path file) {
        platform.home.exclusively(() -> {
            if (Files.exists(file)) {
                throw new PlatformException(file + " exists already, and a backup replaces nothing");
            }
            if (Files.exists(platform.home.unfinishedRestore())) {
                throw Restore.unfinished();
            }
            Lifecycle lifecycle = new Lifecycle(platform);
            List<Member> borrowed = platform.mysql.isRunning() ? List.of() : List.of(platform.mysql);
            if (!borrowed.isEmpty()) {
                lifecycle.up(borrowed);
            }
            try {
                syncWhatWaits();
                dump(file.toAbsolutePath());
            } finally {
                lifecycle.down(borrowed);
            }
        });
    }

    /** A backup is worth having even when the sync can't run, so that is only reported. */
    private void syncWhatWaits() {
        try {
            Api api = new Api(platform.url(), platform.adminToken());
            if (platform.member(Service.GATEWAY).isRunning() && !platform.isSyncPaused()) {
                api.post("/api/admin/jobs/bucketSweep", null);
                return;
            }
        } catch (ApiException e) {
            platform.options().progress.accept("The sync could not be run first: " + e.getMessage());
        }
        platform.options().progress.accept("Thumbs that still wait in Redis are not in this backup");
    }

    private void dump(Path file) {
        Path folder = file.resolveSibling("");
        try {
            Path draft = Files.createTempFile(folder, "." + file.getFileName(), ".draft");
            try {
                ProcessBuilder dump = platform.mysql.client(
                        List.of("mariadb-dump", "mysqldump"), "root", platform.secret(Secret.DB_ROOT));
                dump.command().addAll(List.of("--single-transaction", "--no-tablespaces", "--hex-blob"));
                dump.command().addAll(List.of("--result-file=" + draft, MySqlServer.DATABASE));
                Programs.run(dump);
                try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                    written.force(true);
                }
                Files.move(draft, file);
            } catch (PlatformException e) {
                throw new Disk(folder).explain(e);
            } finally {
                FileUtils.deleteQuietly(draft.toFile());
            }
        } catch (IOException e) {
            throw new PlatformException("can't write " + file + ": " + e, e);
        }
    }
}
