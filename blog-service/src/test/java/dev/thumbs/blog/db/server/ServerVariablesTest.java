package dev.thumbs.blog.db.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerVariablesTest {

    @ParameterizedTest
    @ValueSource(strings = {"5.7.44-log", "8.0.15", "10.5.27-MariaDB-0+deb11u1"})
    void anOldServerIsRefusedByItsVersion(String version) {
        assertThat(fault(version, "1", true).orElseThrow()).contains(version, "too old");
    }

    @ParameterizedTest
    @ValueSource(strings = {"8.0.16", "8.4.7-0ubuntu1", "9.1.0", "10.6.0-MariaDB", "10.11.11-MariaDB-0+deb12u1-log"})
    void aNewerOneIsAccepted(String version) {
        assertThat(fault(version, "1", false)).isEmpty();
    }

    @Test
    void flushingCanBeWaived() {
        assertThat(fault("8.4.7", "2", false).orElseThrow()).contains("innodb_flush_log_at_trx_commit must be 1");
        assertThat(fault("8.4.7", "2", true)).isEmpty();
    }

    private static Optional<String> fault(String version, String flushing, boolean waived) {
        return new ServerVariables(Map.of("version", version, "innodb_flush_log_at_trx_commit", flushing))
                .fault(new ServerSettings(waived));
    }
}
