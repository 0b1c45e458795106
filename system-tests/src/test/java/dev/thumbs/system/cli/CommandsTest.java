package dev.thumbs.system.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.thumbs.deploy.api.Http;
import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.Secret;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that work on a running platform. */
class CommandsTest extends SystemTest {

    private final Platform platform = site.platform();
    private final Shell shell = Shell.in(platform.home());

    @Test
    void statusListsEachProcessAndTheBacklog() throws Exception {
        String status = shell.thumbs("status").succeeded();

        assertThat(platform.members())
                .allSatisfy(member -> assertThat(status)
                        .containsPattern(member.name() + " +" + member.pid() + " +" + member.port() + " +healthy"));
        assertThat(status).containsPattern("Sync backlog: \\d+ pending");
    }

    @Test
    void aTokenOpensAdminRoutesOnlyWhenAsked() throws Exception {
        String user = shell.thumbs("token", "--user", "42").succeeded();
        String admin = shell.thumbs("token", "--user", "42", "--admin").succeeded();

        assertThat(user).hasLineCount(1);
        site.anonymous().withToken(user.strip()).get("/api/admin/sync").expectProblem(403);
        site.anonymous().withToken(admin.strip()).get("/api/admin/sync").expect(200);
    }

    @Test
    void aRemotePlatformNeedsOnlyItsAddressAndAnAdminToken(@TempDir Path elsewhere) throws Exception {
        Shell stranger = Shell.in(elsewhere);
        Shell admin = stranger.with("THUMBS_TOKEN", platform.adminToken());
        Shell user = stranger.with("THUMBS_TOKEN", platform.token(42));

        assertThat(admin.thumbs("job", "bucketSweep", "--url", site.url()).succeeded())
                .isNotBlank();
        assertThat(admin.thumbs("job", "noSuch", "--url", site.url()).failed()).contains("bucketSweep");
        assertThat(user.thumbs("status", "--url", site.url()).failed()).contains("403");
        assertThat(shell.thumbs("status", "--url", site.url()).failed()).contains("THUMBS_TOKEN");
        assertThat(elsewhere).isEmptyDirectory();
    }

    @Test
    void configPublishesOnlyWhatAServiceWouldApply() throws Exception {
        String sync = "thumbs-sync.properties";
        String text = "# 点赞 & +\npaused=false";
        shell.thumbs("config", sync, text).succeeded();

        assertThat(shell.thumbs("config", sync, "pause=true").failed()).contains("no setting pause");
        assertThat(shell.thumbs("config", "thumbs-limits.json", "{\"userWritesPerSecnd\": 5}")
                        .failed())
                .contains("userWritesPerSecnd");
        assertThat(shell.thumbs("config", "sentinel-flow.json", "{\"count\": 5}")
                        .failed())
                .contains("sentinel-flow.json was not changed");
        assertThat(shell.thumbs("config", "thumbs-limit.json", "{}").failed()).contains("thumbs-limits.json");
        assertThat(shell.thumbs("config", sync).succeeded()).isEqualTo(text + "\n");

        shell.thumbs("config", sync, "--remove").succeeded();
        assertThat(platform.readConfig(sync)).isEmpty();
    }

    @Test
    @Tag("slow")
    void statusNamesTheComponentThatIsNotUp() throws Exception {
        Member mysql = platform.member("mysql");
        mysql.stop();
        try {
            Site.await().untilAsserted(() -> {
                Shell.Result status = shell.thumbs("status");
                assertThat(status.failed()).contains("blog-service");
                assertThat(status.out()).containsPattern("blog-service .* unhealthy\n  \\w+ is [A-Z]+: \\w+");
            });
        } finally {
            mysql.start();
        }
        Site.await().until(platform.member("blog-service")::isHealthy);
    }

    @Test
    @Tag("slow")
    void aServiceThatRunsOutOfDirectMemoryEnds() {
        Member gateway = platform.member("gateway");
        gateway.stop();
        platform.options().jvmOption("gateway", "-XX:MaxDirectMemorySize=64k");
        try {
            gateway.launch();
            Site.await().atMost(Duration.ofMinutes(6)).until(() -> {
                Http.answers(URI.create(site.url() + "/api/blogs"));
                return !gateway.isRunning();
            });
            assertThat(gateway.logFile()).content().containsPattern("Terminating due to .*OutOf\\w*MemoryError");
        } finally {
            platform.options().clear("gateway");
            gateway.kill();
            gateway.start();
            platform.awaitRoutes();
        }
    }

    @Test
    void logsShowsOneProcessOrNamesThemAll() throws Exception {
        assertThat(shell.thumbs("logs", "redis", "-n", "10000").succeeded()).contains("Ready to accept connections");
        assertThat(shell.thumbs("logs", "gatway").failed()).contains("gatway", "gateway");
    }

    @Test
    void noSecretIsOnACommandLineOrInALog() throws Exception {
        List<String> secrets =
                Arrays.stream(Secret.values()).map(platform::secret).toList();
        for (Member member : platform.members()) {
            String commandLine = ProcessHandle.of(member.pid())
                    .orElseThrow()
                    .info()
                    .commandLine()
                    .orElseThrow();
            String visible = commandLine + Files.readString(member.logFile());
            assertThat(secrets).as(member.name()).noneMatch(visible::contains);
        }
    }

    @Test
    void nacosRefusesCallersWithoutThePassword() {
        Client nacos = Client.of("http://" + platform.nacosAddress() + "/nacos/v3");
        URI claim = URI.create(nacos.url() + "/auth/user/admin");

        nacos.get("/admin/cs/config?dataId=thumbs-limits.json&groupName=DEFAULT_GROUP")
                .expect(403);
        nacos.get("/client/ns/instance/list?serviceName=gateway").expect(403);
        assertThat(Http.send(Http.form(claim, Map.of("password", "mine-now"))).body())
                .contains("409");
    }

    @Test
    void provisioningAgainAddsNoJobAndTheStockPasswordIsGone() throws Exception {
        assumeTrue(platform.xxlAdminUrl().isPresent(), "needs THUMBS_XXL_ADMIN_JAR");
        String[] provision = {
            "provision", "--url", platform.xxlAdminUrl().orElseThrow().toString()
        };
        String variable = Secret.XXL_PASSWORD.variable();

        assertThat(shell.with(variable, platform.secret(Secret.XXL_PASSWORD))
                        .thumbs(provision)
                        .succeeded())
                .contains("there already");
        assertThat(shell.with(variable, "123456").thumbs(provision).failed()).contains("doLogin");
    }
}
