package dev.thumbs.blog.db.migration;

import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.DigestUtils;

/**
 * Runs each statement of one migration exactly once, however often it is cut short. A change of rows commits together
 * with the journal's count. A change of the schema commits by itself, so the journal first notes a digest of the
 * schema: if that differs at the next start, the statement was done.
 */
final class Journal {
    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);
    private static final Pattern COMMENT_LINE = Pattern.compile("(?m)^\\s*--.*$");
    private static final Pattern STATEMENT_END = Pattern.compile("(?m);[ \\t]*(--.*)?$");
    private static final Pattern NEXT_ID = Pattern.compile(" AUTO_INCREMENT=\\d+");
    private static final String NOT_BEGUN = "";

    /** Version 0.1.0 kept no journal, so a half of these may be there. They only create tables and first rows. */
    private static final Set<String> BEFORE_THE_JOURNAL = Set.of("1", "2");

    private static final Set<Integer> TABLE_OR_ROW_EXISTS = Set.of(1050, 1062);

    /** How many statements are done, and the schema's digest from just before the next one began. */
    private record Progress(int done, String schemaBefore) {}

    private final JdbcTemplate statements;
    private final JdbcClient session;
    private final TransactionTemplate transaction;
    private final String version;

    Journal(DataSource oneConnection, String version) {
        this.statements = new JdbcTemplate(oneConnection);
        this.session = JdbcClient.create(statements);
        this.transaction = new TransactionTemplate(new JdbcTransactionManager(oneConnection));
        this.version = version;
    }

    static List<String> tables(JdbcClient session) {
        return session.sql("SHOW TABLES")
                .query((row, number) -> row.getString(1))
                .list();
    }

    /** Runs what is left of a script, in which each statement ends with a semicolon at the end of a line. */
    void finish(String script) {
        statements.execute("""
                CREATE TABLE IF NOT EXISTS migration_journal (
                    version       VARCHAR(50) NOT NULL PRIMARY KEY,
                    done          INT         NOT NULL,
                    schema_before VARCHAR(32) NOT NULL
                ) ENGINE = InnoDB CHARSET = ascii""");
        List<String> steps = STATEMENT_END
                .splitAsStream(COMMENT_LINE.matcher(script).replaceAll(""))
                .filter(step -> !step.isBlank())
                .toList();
        for (int step = stepsDone(); step < steps.size(); step++) {
            run(step, steps.get(step));
        }
    }

    private int stepsDone() {
        Progress progress = session.sql("SELECT done, schema_before FROM migration_journal WHERE version = ?")
                .param(version)
                .query((row, number) -> new Progress(row.getInt(1), row.getString(2)))
                .optional()
                .orElse(new Progress(0, NOT_BEGUN));
        boolean nextIsDone = !progress.schemaBefore().equals(NOT_BEGUN)
                && !progress.schemaBefore().equals(schemaDigest());
        return progress.done() + (nextIsDone ? 1 : 0);
    }

    private void run(int step, String statement) {
        String before = schemaDigest();
        store(new Progress(step, before));
        try {
            transaction.executeWithoutResult(status -> {
                statements.execute(statement);
                store(new Progress(step + 1, NOT_BEGUN));
            });
        } catch (DataAccessException failure) {
            if (wasDoneBeforeTheJournal(failure)) {
                store(new Progress(step + 1, NOT_BEGUN));
                return;
            }
            LOG.error("Statement {} of migration {} failed. The next start tries it again", step + 1, version, failure);
            // An operator may now change the schema to clear the way, which must not pass for this statement's work.
            if (schemaDigest().equals(before)) {
                store(new Progress(step, NOT_BEGUN));
            }
            throw failure;
        }
    }

    private boolean wasDoneBeforeTheJournal(DataAccessException failure) {
        return BEFORE_THE_JOURNAL.contains(version)
                && failure.getMostSpecificCause() instanceof SQLException cause
                && TABLE_OR_ROW_EXISTS.contains(cause.getErrorCode());
    }

    private void store(Progress progress) {
        session.sql("REPLACE INTO migration_journal (version, done, schema_before) VALUES (?, ?, ?)")
                .params(version, progress.done(), progress.schemaBefore())
                .update();
    }

    private String schemaDigest() {
        StringBuilder schema = new StringBuilder();
        for (String table : tables(session)) {
            schema.append(session.sql("SHOW CREATE TABLE `" + table + "`")
                    .query((row, number) -> row.getString(2))
                    .single());
        }
        return DigestUtils.md5DigestAsHex(NEXT_ID.matcher(schema).replaceAll("").getBytes(StandardCharsets.UTF_8));
    }
}
