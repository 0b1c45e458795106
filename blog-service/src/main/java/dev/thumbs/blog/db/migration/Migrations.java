package dev.thumbs.blog.db.migration;

import com.zaxxer.hikari.HikariDataSource;
import dev.thumbs.blog.db.server.ServerWatch;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.CoreMigrationType;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.retry.RetryException;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.stereotype.Component;

/**
 * Brings the schema up to date, and finishes whatever an earlier start left half done. MySQL commits each DDL statement
 * by itself, so Flyway alone would repeat the first half of a migration that was cut short, and fail. Here Flyway finds,
 * validates and records the migrations, and the {@link Journal} runs their statements.
 */
@Component
public final class Migrations implements FlywayMigrationStrategy {
    private static final Logger LOG = LoggerFactory.getLogger(Migrations.class);
    private static final String FOLDER = "db/migration/";
    private static final int LOCK_WAIT_SECONDS = 10;

    /** Migrating to it runs nothing, but validates the history or creates its table. */
    private static final String NO_VERSION = "0?";

    private final DataSource unpooled;
    private final ServerWatch server;

    public Migrations(HikariDataSource pool, ServerWatch server) {
        // A step may take far longer than the pool's time-outs allow.
        Properties properties = new Properties();
        properties.putAll(pool.getDataSourceProperties());
        properties.remove("socketTimeout");
        // The server still frees the lock of a machine that has vanished.
        properties.setProperty("sessionVariables", "wait_timeout=600");
        DriverManagerDataSource source = new DriverManagerDataSource(pool.getJdbcUrl(), properties);
        source.setUsername(pool.getUsername());
        source.setPassword(pool.getPassword());
        this.unpooled = source;
        this.server = server;
    }

    @Override
    public void migrate(Flyway configured) {
        try (Connection connection = connect(configured)) {
            server.requireFitAtStart(connection);
            // The URL may set a socket time-out too.
            connection.setNetworkTimeout(Runnable::run, 0);
            DataSource session = new SingleConnectionDataSource(connection, true);
            lock(JdbcClient.create(session));
            forgetFailures(
                    JdbcClient.create(session), configured.getConfiguration().getTable());

            Flyway flyway = like(configured).target(NO_VERSION).load();
            flyway.migrate();
            for (MigrationInfo pending : like(configured).load().info().pending()) {
                boolean script = pending.getType() == CoreMigrationType.SQL;
                if (script) {
                    LOG.info("Running the migration {}", pending.getScript());
                    new Journal(session, pending.getVersion().getVersion())
                            .finish(new ClassPathResource(FOLDER + pending.getScript())
                                    .getContentAsString(StandardCharsets.UTF_8));
                }
                like(configured)
                        .target(pending.getVersion())
                        .skipExecutingMigrations(script)
                        .load()
                        .migrate();
            }
        } catch (SQLException | IOException e) {
            throw new IllegalStateException("The database could not be migrated: " + e.getMessage(), e);
        }
    }

    private FluentConfiguration like(Flyway configured) {
        return Flyway.configure(getClass().getClassLoader())
                .configuration(configured.getConfiguration())
                .ignoreMigrationPatterns("*:future", "*:pending")
                .dataSource(unpooled);
    }

    /** MySQL may be starting too. */
    private Connection connect(Flyway configured) {
        RetryTemplate retries = new RetryTemplate(RetryPolicy.builder()
                .maxRetries(configured.getConfiguration().getConnectRetries())
                .delay(Duration.ofSeconds(configured.getConfiguration().getConnectRetriesInterval()))
                .build());
        try {
            return retries.execute(unpooled::getConnection);
        } catch (RetryException e) {
            throw new IllegalStateException(
                    "MySQL is out of reach: " + e.getCause().getMessage(), e.getCause());
        }
    }

    /**
     * Held until the connection closes. The server goes on with a killed instance's statement, and keeps that instance's
     * lock until the statement has ended.
     */
    private static void lock(JdbcClient session) {
        while (!session.sql("SELECT GET_LOCK(CONCAT('thumbs-migration-', MD5(DATABASE())), ?)")
                .param(LOCK_WAIT_SECONDS)
                .query(Boolean.class)
                .single()) {
            LOG.info("Waiting for another instance's migration");
        }
    }

    /** Flyway would refuse to try a failed migration again. */
    private static void forgetFailures(JdbcClient session, String history) {
        if (Journal.tables(session).contains(history)) {
            session.sql("DELETE FROM `" + history + "` WHERE NOT success").update();
        }
    }
}
