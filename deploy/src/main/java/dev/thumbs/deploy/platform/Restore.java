package dev.thumbs.deploy.platform;

import dev.thumbs.common.api.Internal;
import dev.thumbs.deploy.api.Api;
import dev.thumbs.deploy.api.Http;
import dev.thumbs.deploy.api.Tokens;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Replaces a local platform's database with a backup, and carries its {@link Revocations} forward. They are saved in
 * the home before anything is dropped, and no service starts for anyone else until they are applied. So a restore that
 * was killed loses nothing, and running it again finishes it.
 */
public final class Restore {

    private final Platform platform;
    private final Lifecycle lifecycle;
    private final Consumer<String> progress;
    private final Path saved;

    public Restore(Platform platform) {
        this.platform = platform;
        this.lifecycle = new Lifecycle(platform);
        this.progress = platform.options().progress;
        this.saved = platform.home.unfinishedRestore();
    }

    static PlatformException unfinished() {
        return new PlatformException("a restore was cut short, so the database may lack blocks and erasures:"
                + " run `thumbs restore FILE` again");
    }

    /** Refuses a file that is plainly no backup, before anything is built or started for it. */
    public static void requireBackup(Path file) {
        StagedBackup.requireWhole(file);
    }

    /** Ends with the whole platform running. */
    public void from(Path file) {
        requireBackup(file);
        platform.home.exclusively(() -> {
            lifecycle.up(platform.members().stream()
                    .filter(member -> !(member instanceof Service))
                    .toList());
            try {
                platform.mysql.restartIfItLacks(MySqlServer.STAGE);
                try (Sql sql = new Sql(platform.mysql.connectAsRoot())) {
                    replaceDatabase(file, sql);
                    carryForward(sql);
                }
                Files.delete(saved);
            } catch (SQLException | IOException e) {
                throw new Disk(platform.home())
                        .explain(new PlatformException("the restore failed: " + e.getMessage(), e));
            }
            lifecycle.up(platform.members());
        });
        progress.accept("Clearing what Redis remembers of the lost time");
        new Api(platform.url(), platform.adminToken())
                .withTimeout(Duration.ofHours(6))
                .post("/api/admin/jobs/reconcile?param=repair", null);
    }

    private void replaceDatabase(Path file, Sql sql) throws SQLException {
        try (StagedBackup backup = new StagedBackup(platform.mysql, sql)) {
            progress.accept("Loading " + file + " beside the database");
            backup.load(file);
            lifecycle.down(List.copyOf(platform.services()));
            // After a restore that was cut short, the saved list is the true one, and the database is not.
            if (!Files.exists(saved)) {
                Home.writePrivately(saved, Http.JSON.writeValueAsString(Revocations.read(sql)));
            }
            backup.replaceLiveDatabase();
            progress.accept("Replaced the database");
        }
    }

    /** The gateway stays down meanwhile, so nobody sees an erased user's posts again. */
    private void carryForward(Sql sql) throws SQLException {
        // It migrates an older backup. The sync must not run before the erasures are back.
        Member blogService = platform.member(Service.BLOGS);
        lifecycle.upEvenIfRestoring(List.of(blogService));
        Api asGateway = new Api(SpringProcess.url(blogService.port(), ""), null)
                .withHeaders(Map.of(
                        Internal.SECRET_HEADER,
                        platform.secret(Secret.SERVICE),
                        Internal.USER_HEADER,
                        Long.toString(Tokens.OPERATOR),
                        Internal.ADMIN_HEADER,
                        "true"));
        progress.accept("Carried forward "
                + Http.JSON.readValue(saved, Revocations.class).apply(sql, asGateway));

        lifecycle.upEvenIfRestoring(platform.members().stream()
                .filter(member -> !member.module().equals(Service.GATEWAY))
                .toList());
        Duration patience = platform.isSyncPaused() ? Duration.ZERO : Await.PATIENCE;
        if (!Await.within(patience, () -> erasuresAreDone(sql))) {
            progress.accept("Warning: erased users' posts and thumbs are still being removed, which needs the sync."
                    + " GET /api/admin/chores lists what is left");
        }
    }

    private static boolean erasuresAreDone(Sql sql) {
        try {
            return sql.number("SELECT COUNT(*) FROM thumbs.chore WHERE kind = 'ERASE_USER'") == 0;
        } catch (SQLException e) {
            throw new PlatformException("the restore failed: " + e.getMessage(), e);
        }
    }
}
