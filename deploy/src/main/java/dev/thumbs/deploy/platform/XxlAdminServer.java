package dev.thumbs.deploy.platform;

import dev.thumbs.deploy.api.Http;
import dev.thumbs.deploy.platform.PlatformOptions.XxlAdminFiles;
import dev.thumbs.deploy.xxljob.XxlAdmin;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** XXL-Job's own admin, from a jar and a schema that the user brings. */
final class XxlAdminServer extends SpringProcess {

    static final String NAME = "xxl-job-admin";

    /** Replaces the jar's configuration, which writes to /data/applogs and never deletes. */
    private static final String LOGBACK =
            "<configuration><include resource=\"org/springframework/boot/logging/logback/base.xml\"/></configuration>";

    XxlAdminServer(Platform platform) {
        super(platform, NAME, NAME, List.of(platform.options().ports.xxlAdmin()));
    }

    URI url() {
        return url(port(), "/" + NAME);
    }

    @Override
    Path jar() {
        return files().jar();
    }

    private XxlAdminFiles files() {
        XxlAdminFiles files = platform.options().xxlAdmin;
        if (files == null) {
            throw new PlatformException("set THUMBS_XXL_ADMIN_JAR and THUMBS_XXL_ADMIN_SCHEMA to start " + NAME);
        }
        return files;
    }

    @Override
    ProcessBuilder prepare() throws IOException {
        Files.writeString(dataDirectory().resolve("logback.xml"), LOGBACK);
        try (Sql sql = new Sql(platform.mysql.connectAsRoot())) {
            installSchema(sql);
            sql.run(
                    "UPDATE xxl_job.xxl_job_user SET password = SHA2(?, 256) WHERE username = 'admin'",
                    platform.secret(Secret.XXL_PASSWORD));
        } catch (SQLException e) {
            throw new PlatformException("can't prepare XXL-Job's database: " + e.getMessage(), e);
        }
        return super.prepare();
    }

    /** The last step leaves a table of our own as the sign that all before it were done. */
    private void installSchema(Sql sql) throws SQLException, IOException {
        if (!sql.tables(MySqlServer.XXL_DATABASE).contains("installed")) {
            sql.run("DROP DATABASE IF EXISTS xxl_job");
            try (Statement script = sql.connection().createStatement()) {
                script.execute(Files.readString(files().schema()));
            }
            sql.run("DELETE FROM xxl_job.xxl_job_info");
            sql.run("DELETE FROM xxl_job.xxl_job_group");
            sql.run("CREATE TABLE xxl_job.installed (id INT PRIMARY KEY)");
        }
    }

    @Override
    List<String> jvmOptions() {
        List<String> options = new ArrayList<>(FRUGAL);
        options.add("-Xmx192m");
        // Logback reads the jar's configuration once before Spring replaces it.
        options.add("-DLOG_HOME=.");
        return options;
    }

    @Override
    Map<String, String> ownProperties() {
        String database = "jdbc:mysql://" + Ports.address(platform.mysql.port()) + "/" + MySqlServer.XXL_DATABASE;
        return Map.of(
                "server.port",
                "" + port(),
                "spring.datasource.url",
                database + "?allowPublicKeyRetrieval=true&sslMode=DISABLED",
                "spring.datasource.username",
                MySqlServer.XXL_DATABASE,
                "spring.datasource.password",
                platform.secret(Secret.XXL_DB),
                "spring.datasource.hikari.minimum-idle",
                "2",
                "spring.mail.host",
                Ports.HOST,
                "xxl.job.accessToken",
                platform.secret(Secret.XXL_TOKEN),
                "xxl.job.i18n",
                "en",
                "xxl.job.logretentiondays",
                "3",
                "logging.config",
                "file:logback.xml");
    }

    @Override
    boolean isReady() {
        return Http.answers(URI.create(url() + "/actuator/health"));
    }

    @Override
    void provision() {
        signIn().provision();
    }

    /** Left alone, the admin learns of new executors after up to 30 s, and of dead ones after up to two minutes. */
    void adopt(List<Member> executors) {
        Set<String> addresses = executors.stream()
                .map(executor -> url(executor.xxlPort(), "/").toString())
                .collect(Collectors.toSet());
        try (Sql sql = new Sql(platform.mysql.connectAsRoot())) {
            sql.run(
                    "DELETE FROM xxl_job.xxl_job_registry WHERE registry_key = '" + XxlAdmin.APP_NAME
                            + "' AND NOT FIND_IN_SET(registry_value, ?)",
                    String.join(",", addresses));
        } catch (SQLException e) {
            throw new PlatformException("can't update XXL-Job's registry: " + e.getMessage(), e);
        }
        XxlAdmin admin = signIn();
        Await.until(
                "XXL-Job admin lists every executor",
                () -> admin.refreshExecutors().equals(addresses));
        admin.syncNow();
    }

    private XxlAdmin signIn() {
        return XxlAdmin.signIn(url(), "admin", platform.secret(Secret.XXL_PASSWORD));
    }
}
