package dev.thumbs.deploy.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** MariaDB or MySQL, whichever is installed. It reads no system configuration and has no Unix socket. */
final class MySqlServer extends Member {

    static final String DATABASE = "thumbs";
    static final String USER = "thumbs";
    static final String XXL_DATABASE = "xxl_job";

    /** Where a backup is loaded, and the account that loads it. That one can touch no other, whatever the file says. */
    static final String STAGE = "thumbsrestore";

    MySqlServer(Platform platform) {
        super(platform, "mysql", "mysql", List.of(platform.options().ports.mysql()));
    }

    String jdbcUrl(String database) {
        return "jdbc:mariadb://" + Ports.address(port()) + "/" + database + "?allowPublicKeyRetrieval=true";
    }

    Connection connectAsRoot() throws SQLException {
        return DriverManager.getConnection(
                jdbcUrl("") + "&allowMultiQueries=true&connectTimeout=3000", "root", platform.secret(Secret.DB_ROOT));
    }

    /** One of the server's own client programs, under the first of its names that is found, signed in as {@code user}. */
    ProcessBuilder client(List<String> names, String user, String password) {
        ProcessBuilder client = new ProcessBuilder(
                Programs.require(names, program().getParent()).toString(),
                "--no-defaults",
                "--host=" + Ports.HOST,
                "--port=" + port(),
                "--user=" + user,
                "--default-character-set=utf8mb4",
                "--max-allowed-packet=1G");
        client.environment().put("MYSQL_PWD", password);
        return client;
    }

    /** Accounts are made at each start, so a server that has run since before an upgrade may lack one. */
    void restartIfItLacks(String user) throws SQLException {
        try (Sql sql = new Sql(connectAsRoot())) {
            if (sql.number("SELECT COUNT(*) FROM mysql.user WHERE user = ?", user) > 0) {
                return;
            }
        }
        restart();
    }

    private Path program() {
        return Programs.require(Programs.MYSQL, platform.options().serverBinaries);
    }

    @Override
    ProcessBuilder prepare() throws IOException {
        Path server = program();
        boolean mariaDb = Programs.run(new ProcessBuilder(server.toString(), "--no-defaults", "--version"))
                .contains("MariaDB");
        // The two formats differ, and each server damages the other's.
        Path data = dataDirectory().resolve(mariaDb ? "mariadb" : "mysql");
        Path foreign = dataDirectory().resolve(mariaDb ? "mysql" : "mariadb");
        if (Files.exists(foreign)) {
            throw new PlatformException(server + " can't read " + foreign + ": set THUMBS_SERVER_BIN as it was before");
        }
        if (!Files.exists(data)) {
            Drafts.create(data, draft -> initialize(server, mariaDb, draft));
        }
        Path accounts = dataDirectory().resolve("accounts.sql");
        Home.writePrivately(accounts, accounts());
        List<String> command = command(server);
        command.addAll(List.of(
                "--datadir=" + data,
                // A starting server empties its temporary folder of tables, even of another server's.
                "--tmpdir=" + dataDirectory(),
                "--init-file=" + accounts,
                "--bind-address=" + Ports.HOST,
                "--port=" + port(),
                "--socket=",
                "--pid-file=server.pid",
                "--skip-name-resolve",
                "--skip-log-bin",
                "--performance-schema=OFF",
                "--character-set-server=utf8mb4",
                "--max-connections=500",
                "--innodb-flush-log-at-trx-commit=1",
                "--innodb-buffer-pool-size=" + platform.options().bufferPool));
        command.addAll(
                mariaDb
                        ? List.of("--innodb-log-file-size=256M")
                        : List.of("--innodb-redo-log-capacity=256M", "--mysqlx=OFF"));
        return new ProcessBuilder(command);
    }

    private static void initialize(Path server, boolean mariaDb, Path draft) {
        List<String> command;
        if (mariaDb) {
            // This shell script splits its arguments at spaces, so it gets a relative path.
            command = command(Programs.require(List.of("mariadb-install-db"), server.getParent()));
            command.addAll(
                    List.of("--datadir=./" + draft.getFileName(), "--skip-test-db", "--skip-name-resolve", "--force"));
        } else {
            command = command(server);
            command.addAll(List.of("--datadir=" + draft, "--initialize-insecure"));
        }
        Path place = draft.resolveSibling("");
        ProcessBuilder setUp = new ProcessBuilder(command).directory(place.toFile());
        setUp.environment().put("TMPDIR", place.toString());
        Programs.run(setUp);
    }

    private static List<String> command(Path program) {
        List<String> command = new ArrayList<>(List.of(program.toString(), "--no-defaults"));
        if (Programs.runAsRoot()) {
            command.add("--user=root");
        }
        return command;
    }

    /** Runs at each start, before the server takes connections. */
    private String accounts() {
        return "DROP USER IF EXISTS 'root'@'localhost', 'root'@'::1';\n"
                + "CREATE DATABASE IF NOT EXISTS " + DATABASE + " CHARACTER SET utf8mb4;\n"
                + account("root", Secret.DB_ROOT, "*")
                + account(USER, Secret.DB, DATABASE)
                + account(STAGE, Secret.DB_ROOT, STAGE)
                + account(XXL_DATABASE, Secret.XXL_DB, XXL_DATABASE);
    }

    private String account(String user, Secret password, String database) {
        return """
                CREATE USER IF NOT EXISTS %1$s;
                ALTER USER %1$s IDENTIFIED BY '%2$s';
                GRANT ALL ON %3$s.* TO %1$s;
                """.formatted("'" + user + "'@'" + Ports.HOST + "'", platform.secret(password), database);
    }

    @Override
    boolean isReady() {
        try (Connection connection = connectAsRoot()) {
            return connection.isValid(3);
        } catch (SQLException refused) {
            return false;
        }
    }
}
