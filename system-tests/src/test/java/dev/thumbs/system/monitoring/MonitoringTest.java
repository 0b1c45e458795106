package dev.thumbs.system.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.api.Http;
import dev.thumbs.deploy.platform.Installation;
import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.Programs;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The rules and the dashboard, against a real Prometheus that scrapes the platform. */
class MonitoringTest extends SystemTest {

    private static final Path ROOT = Installation.find().root();
    private static final Path FILES = ROOT.resolve("deploy/monitoring");

    private static Process server;
    private static Client prometheus;

    @BeforeAll
    static void startPrometheus(@TempDir Path folder) throws IOException {
        String address = "127.0.0.1:" + Site.shared().platform().sparePort(19);
        server = new ProcessBuilder(
                        "prometheus",
                        "--config.file=" + Site.shared().platform().home().resolve("prometheus.yml"),
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--web.listen-address=" + address)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        prometheus = Client.of("http://" + address);
        await().until(() -> Http.answers(URI.create(prometheus.url() + "/-/ready")));
    }

    @AfterAll
    static void stopPrometheus() throws InterruptedException {
        server.destroyForcibly().waitFor();
    }

    @Test
    void eachRuleHasAPassingTestAndARunbookEntry() throws IOException {
        ProcessBuilder promtool = new ProcessBuilder("promtool", "test", "rules", "alerts-test.yml");
        assertThat(Programs.run(promtool.directory(FILES.toFile()))).contains("SUCCESS");

        List<String> alerts = inRules("(?<=alert: )\\w+");
        assertThat(Files.readString(FILES.resolve("alerts-test.yml"))).contains(alerts);
        assertThat(Files.readString(ROOT.resolve("docs/operations.md"))).contains(alerts);
    }

    @Test
    void eachDashboardQueryAndEachMetricOfTheRulesHasData() throws IOException {
        List<String> panels =
                Http.JSON.readTree(FILES.resolve("grafana/thumbs.json")).findValuesAsString("expr");
        List<String> metrics = inRules("thumbs_\\w+");
        long blog = site.newBlog();

        await().pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> {
            site.newUser().thumb(blog).expect(200);
            site.newUser().state(blog);
            assertThat(panels)
                    .isNotEmpty()
                    .filteredOn(query -> query(query).isEmpty())
                    .isEmpty();
            assertThat(metrics).filteredOn(metric -> query(metric).isEmpty()).isEmpty();
        });
    }

    @Test
    @Tag("slow")
    void stoppingMySqlFiresTheBacklogAlertAndStartingItClearsIt() {
        String firing = "ALERTS{alertname='ThumbsBacklogOld', alertstate='firing'}";
        long blog = site.newBlog();
        Member mysql = site.platform().member("mysql");
        assertThat(query(firing)).isEmpty();
        long[] thumbs = {0};

        mysql.stop();
        try {
            await().atMost(Duration.ofMinutes(3)).until(() -> {
                assertThat(site.newUser().thumb(blog).status()).isIn(200, 202);
                thumbs[0]++;
                return !query(firing).isEmpty();
            });
        } finally {
            mysql.start();
        }

        await().until(() -> query(firing).isEmpty());
        site.awaitSynced();
        assertThat(site.rows(blog)).isEqualTo(thumbs[0]);
    }

    private static List<String> inRules(String pattern) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(FILES.resolve("alerts.yml")))
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    private static JsonNode query(String expression) {
        return prometheus
                .get("/api/v1/query?query=" + Http.encode(expression.replace("$__rate_interval", "1m")))
                .expect(200)
                .json()
                .at("/data/result");
    }
}
