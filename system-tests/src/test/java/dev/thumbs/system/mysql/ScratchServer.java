package dev.thumbs.system.mysql;

import dev.thumbs.deploy.platform.PlatformOptions;
import dev.thumbs.deploy.platform.Programs;
import dev.thumbs.system.harness.Scratch;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A MariaDB or MySQL server on loopback with a binary log, and otherwise as it comes. Only tests sign in as its admin. */
final class ScratchServer implements AutoCloseable {
    static final String USER = "thumbs";
    static final String PASSWORD = UUID.randomUUID().toString().substring(0, 23);
    private static final String ADMIN = "tester";

    final int port = Scratch.freePorts();
    final boolean mariaDb;
    private final Process process;

    ScratchServer(Path folder) throws IOException {
        Path server = Programs.find(
                        Programs.MYSQL,
                        PlatformOptions.variable("THUMBS_SERVER_BIN")
                                .map(Path::of)
                                .orElse(null))
                .orElseThrow();
        mariaDb = Programs.run(new ProcessBuilder("" + server, "--no-defaults", "--version"))
                .contains("MariaDB");
        Files.createDirectories(folder);
        Path installer =
                Programs.find(List.of("mariadb-install-db"), server.getParent()).orElse(server);
        Programs.run(
                mariaDb
                        ? command(installer, folder, "--skip-test-db", "--skip-name-resolve", "--force")
                        : command(server, folder, "--initialize-insecure"));
        Path accounts = Files.writeString(folder.resolve("accounts.sql"), """
                SET sql_log_bin = 0;
                DROP USER IF EXISTS root@localhost;
                CREATE USER %1$s@'127.0.0.1' IDENTIFIED BY '%3$s';
                GRANT ALL ON *.* TO %1$s@'127.0.0.1';
                CREATE USER %2$s@'127.0.0.1' IDENTIFIED BY '%3$s';
                GRANT ALL ON `thumbs%%`.* TO %2$s@'127.0.0.1';
                """.formatted(ADMIN, USER, PASSWORD));
        process = command(
                        server,
                        folder,
                        "--init-file=" + accounts,
                        "--bind-address=127.0.0.1",
                        "--port=" + port,
                        "--socket=",
                        "--loose-mysqlx=OFF",
                        "--skip-name-resolve",
                        "--performance-schema=OFF",
                        "--server-id=" + port,
                        "--log-bin=binlog",
                        "--sync-binlog=1")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("server.log").toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        Site.await().ignoreExceptions().untilAsserted(() -> run("SELECT 1"));
    }

    private static ProcessBuilder command(Path program, Path folder, String... options) {
        List<String> command = new ArrayList<>(
                List.of("" + program, "--no-defaults", "--datadir=" + folder.resolve("data"), "--tmpdir=" + folder));
        if (Programs.runAsRoot()) {
            command.add("--user=root");
        }
        command.addAll(List.of(options));
        return new ProcessBuilder(command);
    }

    String address() {
        return "127.0.0.1:" + port;
    }

    /** As the manual gives it. */
    String url(String database) {
        return "jdbc:mariadb://" + address() + "/" + database;
    }

    DataSource admin(String database) {
        return new DriverManagerDataSource(url(database) + "?allowPublicKeyRetrieval=true", ADMIN, PASSWORD);
    }

    JdbcClient sql(String database) {
        return JdbcClient.create(admin(database));
    }

    void run(String... statements) {
        List.of(statements).forEach(new JdbcTemplate(admin(""))::execute);
    }

    /** Replicates all that the primary has ever logged. */
    void follow(ScratchServer primary) {
        String source = mariaDb
                ? "CHANGE MASTER TO MASTER_HOST='127.0.0.1', MASTER_PORT=%d, MASTER_USER='%s', MASTER_PASSWORD='%s'"
                : "CHANGE REPLICATION SOURCE TO SOURCE_HOST='127.0.0.1', SOURCE_PORT=%d, SOURCE_USER='%s',"
                        + " SOURCE_PASSWORD='%s', GET_SOURCE_PUBLIC_KEY=1";
        run("SET GLOBAL read_only = ON", source.formatted(primary.port, ADMIN, PASSWORD), "START REPLICA");
    }

    /** Returns once this replica has all that the primary had committed, and will get no more. */
    void catchUpAndFallBehind(ScratchServer primary) {
        String marker = "marker_" + Site.freshId();
        primary.run("CREATE DATABASE " + marker);
        Site.await().ignoreExceptions().untilAsserted(() -> run("USE " + marker));
        run("STOP REPLICA");
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
