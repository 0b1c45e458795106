package dev.thumbs.blog.db.server;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.jdbc.core.JdbcOperations;

/** The variables of a MySQL or MariaDB server that the platform's promises depend on. */
record ServerVariables(Map<String, String> values) {
    /** The first with JSON_TABLE and enforced CHECK constraints. */
    private static final int[] OLDEST_MYSQL = {8, 0, 16};

    private static final int[] OLDEST_MARIADB = {10, 6, 0};
    private static final Pattern NOT_A_NUMBER = Pattern.compile("\\D+");

    /** 3 is MariaDB's, and flushes twice. */
    private static final Set<String> FLUSHES_EACH_COMMIT = Set.of("1", "3");

    static ServerVariables read(JdbcOperations server) {
        Map<String, String> values = new HashMap<>();
        server.query("""
                SHOW GLOBAL VARIABLES WHERE variable_name IN ('version', 'read_only', 'innodb_read_only', 'log_bin',
                  'binlog_format', 'sync_binlog', 'innodb_flush_log_at_trx_commit')""", row -> {
            values.put(row.getString(1), row.getString(2));
        });
        return new ServerVariables(values);
    }

    /** Why nothing may be stored on this server, as a sentence for the operator. */
    Optional<String> fault(ServerSettings settings) {
        if (isTooOld()) {
            return Optional.of("MySQL " + get("version")
                    + " is too old: Thumbs needs MySQL 8.0.16 or later, or MariaDB 10.6 or later.");
        }
        if (isOn("read_only") || isOn("innodb_read_only")) {
            return Optional.of(ServerWatch.READ_ONLY);
        }
        if (isOn("log_bin") && get("binlog_format").equals("STATEMENT")) {
            return Optional.of(
                    "MySQL refuses Thumbs' transactions: binlog_format must be ROW or MIXED, not STATEMENT.");
        }
        if (settings.waiveFlushing()) {
            return Optional.empty();
        }
        if (!FLUSHES_EACH_COMMIT.contains(get("innodb_flush_log_at_trx_commit"))) {
            return Optional.of(unflushed("innodb_flush_log_at_trx_commit"));
        }
        // Crash recovery rolls back whatever the binary log lacks.
        if (isOn("log_bin") && !get("sync_binlog").equals("1")) {
            return Optional.of(unflushed("sync_binlog"));
        }
        return Optional.empty();
    }

    private boolean isTooOld() {
        int[] version = NOT_A_NUMBER
                .splitAsStream(get("version"))
                .limit(3)
                .mapToInt(Integer::parseInt)
                .toArray();
        return Arrays.compare(version, get("version").contains("MariaDB") ? OLDEST_MARIADB : OLDEST_MYSQL) < 0;
    }

    private String unflushed(String name) {
        return "MySQL could lose thumbs in a crash: " + name + " must be 1, not " + get(name)
                + ". Change it, or accept the risk with thumbs.mysql.waive-flushing=true.";
    }

    private boolean isOn(String name) {
        return !values.getOrDefault(name, "OFF").equals("OFF");
    }

    private String get(String name) {
        return values.getOrDefault(name, "unknown");
    }
}
