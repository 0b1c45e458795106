package dev.thumbs.executor.xxljob;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thumbs.executor.jobs.TestJob;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StartUpTest {

    private static final List<URI> ADMINS = List.of(URI.create("http://127.0.0.1:1/never-called"));
    private static final String TOKEN = UUID.randomUUID().toString();

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "default_token"})
    void aBlankOrStockTokenIsRefused(String token) {
        assertThatThrownBy(() -> new XxlSettings(ADMINS, token, "127.0.0.1", 9999, "logs", 7))
                .hasMessageContaining("thumbs.xxl.token");
    }

    @Test
    void soAreAWildcardHostAndARetentionThatWouldKeepLogsForEver() {
        assertThatThrownBy(() -> new XxlSettings(ADMINS, TOKEN, "0.0.0.0", 9999, "logs", 7))
                .hasMessageContaining("thumbs.xxl.host");
        assertThatThrownBy(() -> new XxlSettings(ADMINS, TOKEN, "127.0.0.1", 9999, "logs", 2))
                .hasMessageContaining("thumbs.xxl.log-retention-days");
    }

    @Test
    void aTakenPortStopsTheStart(@TempDir Path logs) throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            XxlSettings settings =
                    new XxlSettings(ADMINS, TOKEN, "127.0.0.1", taken.getLocalPort(), logs.toString(), 7);
            XxlExecutor executor = new XxlExecutor(settings, TestJob.jobs());

            assertThatThrownBy(executor::start).hasMessageContaining("127.0.0.1:" + taken.getLocalPort());
            assertThat(executor.isRunning()).isFalse();
        }
    }

    @Test
    void groovyIsNotEvenOnTheClassPath() {
        assertThatThrownBy(() -> Class.forName("groovy.lang.GroovyClassLoader"))
                .isInstanceOf(ClassNotFoundException.class);
    }
}
