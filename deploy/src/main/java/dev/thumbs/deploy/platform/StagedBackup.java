package dev.thumbs.deploy.platform;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** A backup in a database of its own, where it is loaded and checked before it replaces anything. */
final class StagedBackup implements AutoCloseable {

    private static final String STAGE = MySqlServer.STAGE;
    private static final String LIVE = MySqlServer.DATABASE;
    private static final int TAIL_BYTES = 200;

    private final MySqlServer server;
    private final Sql sql;

    StagedBackup(MySqlServer server, Sql sql) {
        this.server = server;
        this.sql = sql;
    }

    /** A dump that was cut between two statements would load without an error. */
    static void requireWhole(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Math.max(0, Files.size(file) - TAIL_BYTES));
            if (!new String(in.readAllBytes(), StandardCharsets.ISO_8859_1).contains("-- Dump completed")) {
                throw new PlatformException(file + " is cut short, or is no plain SQL dump: it lacks the last line"
                        + " \"-- Dump completed\". Nothing was changed");
            }
        } catch (IOException e) {
            throw new PlatformException("can't read " + file + ": " + e, e);
        }
    }

    void load(Path file) throws SQLException {
        close();
        sql.run("CREATE DATABASE " + STAGE + " CHARACTER SET utf8mb4");
        ProcessBuilder client =
                server.client(List.of("mariadb", "mysql"), STAGE, server.platform.secret(Secret.DB_ROOT));
        // Binary mode also turns off the client's own commands, such as running a shell.
        client.command().addAll(List.of("--binary-mode", "--local-infile=0", STAGE));
        try {
            Programs.run(client.redirectInput(file.toFile()));
            requireFit();
        } catch (PlatformException e) {
            throw new PlatformException(file + " can't be restored, and nothing was changed: " + e.getMessage(), e);
        }
    }

    private void requireFit() throws SQLException {
        if (!isOfThumbs(STAGE)) {
            throw new PlatformException("it is no dump of a Thumbs database");
        }
        if (isOfThumbs(LIVE) && partitions(LIVE) > 0 && partitions(STAGE) != partitions(LIVE)) {
            throw new PlatformException(
                    "it has " + partitions(STAGE) + " partitions, and this platform " + partitions(LIVE));
        }
    }

    private boolean isOfThumbs(String database) throws SQLException {
        return sql.tables(database).containsAll(List.of("flyway_schema_history", "counter", "thumb", "restriction"));
    }

    private long partitions(String database) throws SQLException {
        return sql.number("SELECT MAX(number) FROM " + database + ".counter WHERE name = 'PARTITIONS'");
    }

    /** Moves the tables without copying a row. */
    void replaceLiveDatabase() throws SQLException {
        String moves = sql.tables(STAGE).stream()
                .map(table -> "`" + table.replace("`", "``") + "`")
                .map(table -> STAGE + "." + table + " TO " + LIVE + "." + table)
                .collect(Collectors.joining(", "));
        sql.run("DROP DATABASE IF EXISTS " + LIVE);
        sql.run("CREATE DATABASE " + LIVE + " CHARACTER SET utf8mb4");
        sql.run("RENAME TABLE " + moves);
    }

    /** Also clears up after a restore that was killed, whose client may still be loading. */
    @Override
    public void close() throws SQLException {
        for (long session : sql.list(
                "SELECT id FROM information_schema.processlist WHERE user = ?", row -> row.getLong(1), STAGE)) {
            try {
                sql.run("KILL " + session);
            } catch (SQLException ignored) {
                // It has ended meanwhile.
            }
        }
        sql.run("DROP DATABASE IF EXISTS " + STAGE);
    }
}
