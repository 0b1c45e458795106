package dev.thumbs.system.browser;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The examples of docs/integrating.md, on a site with its own users and post ids. */
class EmbeddedButtonTest extends BrowserTest {

    private static OtherSite other;
    private static Site.Change allowed;

    private final Client user = site.newUser();
    private final long post = Site.freshId();
    private final ThumbButton button = browser.thumb(post);

    @BeforeAll
    static void startTheSiteAndAllowItsOrigin() throws IOException {
        other = new OtherSite(Site.shared().url());
        allowed = Site.shared().restartWith("gateway", Map.of("thumbs.cors.origins", other.url()));
    }

    @AfterAll
    static void stopTheSite() {
        other.close();
        allowed.close();
    }

    @BeforeEach
    void registerThePost() {
        site.admin().put("/api/admin/blogs/" + post, Map.of("authorId", "7")).expect(201);
    }

    @Test
    void aTokenInThePageIsAllThatASiteNeeds() {
        open(meta(user) + script() + tag(post) + tag(post));
        button.expect(false, 0);

        button.click();

        new ThumbButton(browser, "thumb-button:last-of-type").expect(true, 1);
        await().until(() -> user.state(post).get("thumbed").asBoolean());
        site.newUser().thumb(post).expect(200);
        button.expect(true, 2);
    }

    @Test
    void aVisitorIsAskedToSignIn() {
        open(script() + tag(post));
        button.expect(false, 0);
        button.watch();

        button.click();

        await().untilAsserted(
                        () -> assertThat(button.history()).startsWith("false 0", "false 0 Sign in to give a thumb."));
    }

    @Test
    void aRefusedTokenIsRenewedFromTheSite() {
        AtomicInteger issued = new AtomicInteger();
        user.thumb(post).expect(200);
        other.serve("/thumbs-token", () -> issued.incrementAndGet() == 1 ? "no.longer.valid" : user.token());
        other.serve("/thumbs.js", () -> """
                import { setTokenSource } from "%s/thumb-button.js";

                setTokenSource(async () => {
                  const response = await fetch("/thumbs-token", { cache: "no-store" });
                  return response.ok ? response.text() : null;
                });
                """.formatted(site.url()));
        open("<script type=module src=/thumbs.js></script>" + tag(post));
        button.expect(true, 1);

        button.click();

        await().until(() -> !user.state(post).get("thumbed").asBoolean());
        assertThat(issued).hasValue(2);
    }

    @Test
    void manyButtonsShareReadsAndThoseOnScreenAreLive() {
        List<Long> below = Stream.generate(Site::freshId).limit(149).toList();
        site.admin()
                .post(
                        "/api/admin/blogs",
                        below.stream()
                                .map(id -> Map.of("id", id.toString(), "authorId", "7"))
                                .toList())
                .expect(200);
        open(meta(user) + script() + tag(post) + below.stream().map(this::tag).collect(joining()));
        button.expect(false, 0);
        browser.thumb(below.get(148)).expect(false, 0);

        assertThat(browser.requests("/api/thumbs?").subList(0, 2))
                .extracting(request -> request.url().split(",", -1).length)
                .containsExactly(100, 50);
        site.newUser().thumb(post).expect(200);
        button.expect(false, 1);
    }

    @Test
    void aThumbThatIsAcceptedWithNoCountStays() {
        open(script() + meta(user) + tag(post));
        button.expect(false, 0);
        site.platform().member("blog-service").freeze();
        try {
            // Nothing is cached for a user who is new since the freeze, so the write is answered 202.
            Object status = browser.driver()
                    .executeAsyncScript(
                            """
                            const [script, token, host, done] = arguments;
                            (await import(script)).setTokenSource(() => token);
                            await host.toggle();
                            await new Promise((resume) => setTimeout(resume, 200));
                            done(performance.getEntriesByType("resource").find((r) => r.name.endsWith("/thumb")).responseStatus);
                            """, site.url() + "/thumb-button.js", site.newUser().token(), browser.find("thumb-button"));
            assertThat(status).isEqualTo(202L);
            button.expect(true, 1);
        } finally {
            site.platform().member("blog-service").resume();
            site.platform().awaitRoutes();
        }
        await().until(() -> site.rows(post) == 1);
        button.expect(true, 1);
    }

    private void open(String html) {
        other.serve("/", () -> "<!doctype html><title>Another site</title>" + html);
        browser.open(other.url());
    }

    private String script() {
        return "<script type=module src='" + site.url() + "/thumb-button.js'></script>";
    }

    private String meta(Client viewer) {
        return "<meta name=thumbs-token content='" + viewer.token() + "'>";
    }

    private String tag(long blogId) {
        return "<p><thumb-button blog-id=" + blogId + "></thumb-button></p>";
    }
}
