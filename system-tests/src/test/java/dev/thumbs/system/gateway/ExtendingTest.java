package dev.thumbs.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.common.api.Internal;
import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.Programs;
import dev.thumbs.deploy.platform.Secret;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/extending.md, with the page's own blocks. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ExtendingTest extends GatewayTest {

    /** Goes after the page's route: one to a service in Nacos, and one to a server that is down. */
    private static final String MORE_ROUTES = """
                - id: direct
                  uri: lb://blog-service
                  predicates: ["Path=/direct/**"]
                  filters: [StripPrefix=1]
                - id: down
                  uri: http://127.0.0.1:%d
                  predicates: [Path=/down]
              default-filters:
            """;

    private final Path home = site.platform().home();
    private final Member gateway = site.platform().member("gateway");
    private final Path settings = home.resolve("settings.yml");
    private StandIn shop;
    private String settingsBefore;

    @BeforeAll
    void followThePage(@TempDir Path folder) throws IOException {
        shop = new StandIn();
        settingsBefore = Files.exists(settings) ? Files.readString(settings) : "";
        String routes = block("yaml", "id: shop")
                .replace("127.0.0.1:9000", shop.address())
                .replace(
                        "  default-filters:\n",
                        MORE_ROUTES.formatted(site.platform().sparePort(16)));
        Files.writeString(settings, settingsBefore + "\n" + routes);

        Files.writeString(folder.resolve("ThumbLog.java"), block("java", "class ThumbLog"));
        ProcessBuilder steps = new ProcessBuilder("sh", "-ec", block("sh", "javac")).directory(folder.toFile());
        steps.environment().put("THUMBS_HOME", home.toAbsolutePath().toString());
        steps.environment().merge("PATH", System.getProperty("java.home") + "/bin", (path, jdk) -> jdk + ":" + path);
        Programs.run(steps);
        restart();
    }

    @AfterAll
    void undo() throws IOException {
        shop.close();
        Files.writeString(settings, settingsBefore);
        Files.deleteIfExists(home.resolve("extensions/gateway/thumb-log.jar"));
        restart();
    }

    @Test
    void aRouteGetsItsHeaderAndItsCallerButNeverTheSecret() {
        Client user = site.newUser();
        for (String path : List.of("/shop/a%20b", "/api/orders/7?x=1")) {
            assertThat(user.withHeader(Internal.ADMIN_HEADER, "true")
                            .get(path)
                            .expect(200)
                            .body())
                    .startsWith(path)
                    .containsIgnoringCase("X-Site=[thumbs]")
                    .containsIgnoringCase("X-Thumbs-User=[" + user.id() + "]")
                    .doesNotContainIgnoringCase(Internal.ADMIN_HEADER)
                    .doesNotContain(site.platform().secret(Secret.SERVICE));
        }
        site.admin().get("/direct/internal/fences").expectProblem(401, "service_secret_required");
        user.get("/down").expectProblem(502);
    }

    @Test
    void aRouteMayHaveALoginOfItsOwn() {
        Client member =
                site.anonymous().withHeader("Authorization", "Basic YTpi").withHeader(Internal.USER_HEADER, "1");

        assertThat(member.get("/api/orders/7").expect(200).body())
                .contains("Basic YTpi")
                .doesNotContainIgnoringCase(Internal.USER_HEADER);
    }

    @Test
    void ourRoutesStayAndGetTheDefaultFilters() {
        Reply blog = site.anonymous().get("/api/blogs/" + site.newBlog()).expect(200);

        assertThat(blog.header("X-Served-By")).isEqualTo("thumbs");
        site.anonymous().get("/thumb-button.js").expect(200);
    }

    @Test
    void aWebFilterSeesAThumbAndItsUser() throws IOException {
        long blog = site.newBlog();
        Client user = site.newUser();

        user.thumb(blog).expect(200);

        assertThat(Files.readString(gateway.logFile()))
                .contains("User " + user.id() + " calls /api/blogs/" + blog + "/thumb");
    }

    @Test
    void aFlowRuleRefusesThumbsAndStoresNone() throws IOException {
        long blog = site.newBlog();
        String rule = block("sh", "sentinel-flow.json").split("'", -1)[1].replace("500", "0");
        try (Site.Change ignored = site.configure("sentinel-flow.json", rule, "[]")) {
            await().untilAsserted(() -> site.newUser().unthumb(blog).expectProblem(429, "rate_limited"));
            Client user = site.newUser();

            user.thumb(blog).expectProblem(429, "rate_limited");

            assertThat(user.state(blog).get("thumbed").toString()).isEqualTo("false");
        }
        await().until(() -> site.newUser().thumb(blog).status() == 200);
    }

    private void restart() {
        gateway.restart();
        site.platform().awaitRoutes();
    }

    private static String block(String language, String containing) throws IOException {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../docs/extending.md")))
                .results()
                .map(found -> found.group(1))
                .filter(text -> text.contains(containing))
                .findFirst()
                .orElseThrow();
    }
}
