package dev.thumbs.blog.db.server;

import com.zaxxer.hikari.HikariDataSource;
import dev.thumbs.common.model.Problem;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.Connection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Checks the server at start, and twice a second from then on, as its settings can change and a failover can put another
 * server at its address. While it is unfit no transaction begins, so thumbs wait in Redis.
 */
@Component("mysqlHealthIndicator")
public final class ServerWatch implements HealthIndicator {
    /** The answer while MySQL is away or unfit. The cause is for the log and for health, not for users. */
    public static final Problem UNAVAILABLE = Problem.unavailable(
            "database_unavailable", "The service is unavailable for the moment. Try again shortly.");

    static final String READ_ONLY = "MySQL is read-only: spring.datasource.url must lead to the primary.";

    /** What the pool's initSql fails with; see application.yml. */
    private static final String READ_ONLY_REFUSAL = "MySQL is read-only";

    private static final Logger LOG = LoggerFactory.getLogger(ServerWatch.class);

    private final HikariDataSource pool;
    private final ServerSettings settings;
    private volatile @Nullable String fault;
    private volatile @Nullable String outage;

    public ServerWatch(HikariDataSource pool, ServerSettings settings, MeterRegistry meters) {
        this.pool = pool;
        this.settings = settings;
        Gauge.builder("thumbs.mysql.unfit", () -> fault == null ? 0 : 1)
                .description("1 while MySQL is read-only, or has a setting that Thumbs refuses")
                .register(meters);
    }

    /** Stops start-up with the name of what is wrong. */
    public void requireFitAtStart(Connection connection) {
        ServerVariables.read(new JdbcTemplate(new SingleConnectionDataSource(connection, true)))
                .fault(settings)
                .ifPresent(found -> {
                    throw new IllegalStateException(found);
                });
    }

    /** Throws a 503 while the server is unfit. */
    public void requireFit() {
        if (fault != null) {
            throw UNAVAILABLE;
        }
    }

    @Override
    public Health health() {
        String away = outage;
        String reason = away != null ? away : fault;
        return (reason == null ? Health.up() : Health.down().withDetail("reason", reason)).build();
    }

    @Scheduled(fixedDelay = 500)
    void check() {
        try {
            note(ServerVariables.read(new JdbcTemplate(pool)).fault(settings).orElse(null));
            outage = null;
        } catch (DataAccessException failure) {
            String cause = String.valueOf(failure.getMostSpecificCause().getMessage());
            if (cause.contains(READ_ONLY_REFUSAL)) {
                note(READ_ONLY);
                outage = null;
            } else {
                // A known fault stands: the pool may merely be busy.
                outage = "MySQL is out of reach: " + cause;
            }
        }
    }

    private void note(@Nullable String found) {
        if (Objects.equals(found, fault)) {
            return;
        }
        // A connection would stay with a demoted primary, and keep the binlog_format that it began with.
        pool.getHikariPoolMXBean().softEvictConnections();
        if (found != null) {
            LOG.error("{}", found);
        }
        fault = found;
    }
}
