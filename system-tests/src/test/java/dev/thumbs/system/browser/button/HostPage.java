package dev.thumbs.system.browser.button;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.browser.Browser;
import dev.thumbs.system.browser.ThumbButton;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of cases on a host's page, with its own users and post ids. Each also checks that no script failed. */
abstract class HostPage extends SystemTest {

    /** The token source of docs/integrating.md. */
    static final String TOKEN_SOURCE = """
            thumbs.setTokenSource(async () => {
              const response = await fetch("/thumbs-token", { cache: "no-store" });
              if (response.status === 401) return null;
              if (!response.ok) throw new Error(`No token: ${response.status}`);
              return response.text();
            });
            """;

    private static final String WATCH = """
            window.problems = [];
            addEventListener("error", (event) => problems.push(event.message));
            addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
            addEventListener("securitypolicyviolation", (event) => problems.push(event.violatedDirective));
            addEventListener("pageshow", (event) => { window.wasRestored = event.persisted; });
            """;

    final Stage stage;
    final Browser browser;
    final Link link;
    final Client user = site.newUser();
    final long post = registerPosts(1).get(0);
    final ThumbButton button;

    /** A path of its own keeps one case's files out of the next one's browser cache. */
    final String path = "/" + post + "/";

    private String firstWindow;

    HostPage(Stage stage) {
        this.stage = stage;
        browser = stage.browser;
        link = stage.link;
        button = browser.thumb(post);
    }

    @BeforeEach
    void noteTheWindow() {
        firstWindow = browser.driver().getWindowHandle();
        stage.fitWindow();
    }

    @AfterEach
    void leaveNothingBehind() {
        link.reset();
        for (String window : browser.driver().getWindowHandles()) {
            if (!window.equals(firstWindow)) {
                browser.driver().switchTo().window(window).close();
            }
        }
        browser.driver().switchTo().window(firstWindow);
        Object problems = run("return window.problems ?? []");
        browser.driver().get("about:blank");
        assertThat((List<?>) problems).isEmpty();
    }

    final List<Long> registerPosts(int count) {
        List<Long> posts = Stream.generate(Site::freshId).limit(count).toList();
        List<Map<String, String>> body = posts.stream()
                .map(id -> Map.of("id", id.toString(), "authorId", "7"))
                .toList();
        site.admin().post("/api/admin/blogs", body).expect(200);
        return posts;
    }

    /** Opens a page with the user's token in its tag. */
    void openSignedIn(String body) {
        open(user::token, body, "");
    }

    /** Opens a page that gets its tokens from the host's endpoint. */
    void openWithEndpoint(Supplier<String> tokens, String script) {
        stage.host.serve("/thumbs-token", tokens);
        open(() -> null, tag(post), script);
    }

    /** @param script runs with the button's module as {@code thumbs} */
    void open(Supplier<String> metaToken, String body, String script) {
        stage.host.serve("/watch.js", () -> WATCH);
        stage.host.serve(
                path + "host.js",
                () -> "import * as thumbs from '" + stage.gatewayUrl + "/thumb-button.js'; window.thumbs = thumbs;\n"
                        + script);
        stage.host.serve(path, () -> {
            String token = metaToken.get();
            return "<!doctype html><html lang=en><title>Another site</title>"
                    + "<meta name=viewport content='width=device-width, initial-scale=1'>"
                    + (token == null ? "" : "<meta name=thumbs-token content='" + token + "'>")
                    + "<link rel=stylesheet href=host.css><script src=/watch.js></script>"
                    + "<script type=module src=host.js></script><main>" + body + "</main>";
        });
        browser.driver().get(stage.hostUrl + path);
    }

    void style(String css) {
        stage.host.serve(path + "host.css", () -> css);
    }

    Object run(String script, Object... arguments) {
        return browser.driver().executeScript(script, arguments);
    }

    void awaitFirstRead() {
        await().until(() -> !browser.requests("/api/thumbs?").isEmpty());
    }

    void awaitStored(Client viewer, boolean thumbed) {
        await().until(() -> hasThumbed(viewer) == thumbed);
    }

    boolean hasThumbed(Client viewer) {
        return viewer.state(post).get("thumbed").asBoolean();
    }

    static String tag(long blogId) {
        return "<p><thumb-button blog-id=" + blogId + "></thumb-button></p>";
    }
}
