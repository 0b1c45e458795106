package dev.thumbs.system.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.thumbs.blog.db.migration.Migrations;
import dev.thumbs.blog.db.server.ServerSettings;
import dev.thumbs.blog.db.server.ServerWatch;
import dev.thumbs.system.harness.Site;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;

/** However a migration was cut short, the next start leaves what plain Flyway leaves when nothing goes wrong. */
@Tag("slow")
class MigrationsTest {
    private static ScratchServer server;
    private static List<String> expected;

    private final String database = newDatabase();

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        server = new ScratchServer(folder);
        String undisturbed = newDatabase();
        plainFlyway(undisturbed).load().migrate();
        expected = contents(undisturbed);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void cutAfterEveryWrite() throws IOException {
        try (CuttingProxy proxy = new CuttingProxy(server.port)) {
            boolean cut = true;
            for (int starts = 0; cut; starts++) {
                assertThat(starts).as("starts").isLessThan(1000);
                try {
                    migrate(proxy.url(database));
                    cut = proxy.revive();
                } catch (RuntimeException failure) {
                    if (!proxy.revive()) {
                        throw failure;
                    }
                }
            }
            assertThat(String.join("\n", proxy.cutAfter()))
                    .contains("CREATE TABLE thumb ", "CREATE TABLE drop_claim", "RENAME TABLE", "; COMMIT");
            System.out.println("Migrations were cut at " + proxy.cutAfter().size() + " places");
        }
        assertThat(contents(database)).isEqualTo(expected);
    }

    @Test
    void whatTheReleasedVersionLeftHalfDoneIsFinished() {
        for (String version : List.of("1", "2")) {
            String half = newDatabase();
            plainFlyway(half).target(version).load().migrate();
            JdbcClient sql = server.sql(half);
            sql.sql(
                            version.equals("1")
                                    ? "DROP TABLE outbox, restriction, chore, admin_action"
                                    : "DROP TABLE drop_claim")
                    .update();
            // A killed process leaves no row, and one whose statement timed out leaves a failed one.
            sql.sql(
                            version.equals("1")
                                    ? "DELETE FROM flyway_schema_history"
                                    : "UPDATE flyway_schema_history SET success = FALSE WHERE version = '2'")
                    .update();
            assertThatThrownBy(plainFlyway(half).load()::migrate).isInstanceOf(FlywayException.class);

            migrate(server.url(half));
            assertThat(contents(half)).isEqualTo(expected);
        }
    }

    @Test
    void aStatementThatFailsIsTriedAgainOnceTheWayIsClear() {
        plainFlyway(database).target("2").load().migrate();
        server.sql(database).sql("CREATE TABLE sample (id INT)").update();
        for (int start = 0; start < 2; start++) {
            assertThatThrownBy(() -> migrate(server.url(database))).hasStackTraceContaining("already exists");
        }
        server.sql(database).sql("DROP TABLE sample").update();

        migrate(server.url(database));
        assertThat(contents(database)).isEqualTo(expected);
    }

    @Test
    void instancesThatStartTogetherTakeTurns() {
        Stream.generate(() -> CompletableFuture.runAsync(
                        () -> migrate(server.url(database)), task -> new Thread(task).start()))
                .limit(3)
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(contents(database)).isEqualTo(expected);
    }

    @Test
    void anEditedMigrationAndAnotherProgramsDatabaseAreRefused() {
        plainFlyway(database).target("2").load().migrate();
        server.sql(database)
                .sql("UPDATE flyway_schema_history SET checksum = 1")
                .update();
        assertThatThrownBy(() -> migrate(server.url(database))).hasMessageContaining("checksum mismatch");

        String foreign = newDatabase();
        server.sql(foreign).sql("CREATE TABLE blog (id INT)").update();
        assertThatThrownBy(() -> migrate(server.url(foreign))).hasMessageContaining("non-empty schema");
    }

    private static void migrate(String url) {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(url);
            pool.setUsername(ScratchServer.USER);
            pool.setPassword(ScratchServer.PASSWORD);
            pool.addDataSourceProperty("allowPublicKeyRetrieval", "true");
            new Migrations(pool, new ServerWatch(pool, new ServerSettings(false), new SimpleMeterRegistry()))
                    .migrate(Flyway.configure().load());
        }
    }

    private static FluentConfiguration plainFlyway(String database) {
        return Flyway.configure().dataSource(server.admin(database));
    }

    private static String newDatabase() {
        String name = "thumbs_" + Site.freshId();
        server.run("CREATE DATABASE " + name);
        return name;
    }

    private static List<String> contents(String database) {
        JdbcClient sql = server.sql(database);
        List<String> contents = new ArrayList<>();
        for (String table : sql.sql("SHOW TABLES").query(String.class).list()) {
            // Flyway does not add its own table's index later, and does not need it.
            if (!table.equals("migration_journal") && !table.equals("flyway_schema_history")) {
                contents.add(sql.sql("SHOW CREATE TABLE " + table)
                        .query((row, number) -> row.getString(2))
                        .single());
            }
        }
        contents.add("" + sql.sql("SELECT * FROM counter ORDER BY name").query().listOfRows());
        contents.add(""
                + sql.sql("SELECT version, type, checksum, success FROM flyway_schema_history ORDER BY installed_rank")
                        .query()
                        .listOfRows());
        return contents;
    }
}
