package dev.thumbs.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.harness.Client;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The button on the platform's own page, when services are away. The package {@code button} has it on other sites. */
class ButtonTest extends BrowserTest {

    private final long blog = site.newBlog();
    private final Client viewer = site.newUser();
    private final ThumbButton button = browser.thumb(blog);

    @BeforeEach
    void openTheBlog() {
        site.newUser().thumb(blog).expect(200);
        openAs(viewer, "/blogs/" + blog);
        button.expect(false, 1);
        button.watch();
    }

    @Test
    void anotherBrowserSeesTheThumbArriveAndLeave() {
        try (Browser watcher = new Browser()) {
            watcher.open(site.url());
            watcher.thumb(blog).expect(false, 1);

            button.click();
            watcher.thumb(blog).expect(false, 2);
            button.click();
            watcher.thumb(blog).expect(false, 1);
            watcher.expectQuietConsole();
        }
    }

    @Test
    void anOutageRollsBackAndTheNextClickWorks() {
        List<Member> services = site.platform().members("thumb-service");
        services.forEach(Member::freeze);
        try {
            button.click();
            await().untilAsserted(() -> assertThat(button.history())
                    .startsWith("false 1", "true 2")
                    .contains("false 1 That may not have been saved. Try again in a moment."));
        } finally {
            services.forEach(Member::resume);
            site.platform().awaitRoutes();
        }

        button.click();
        await().until(() -> site.rows(blog) == 2);
        button.expect(true, 2);
    }

    @Test
    void aThumbThatIsAcceptedWithNoCountStays() {
        site.platform().member("blog-service").freeze();
        try {
            // Nothing is cached for a user who is new since the freeze, so the write is answered 202.
            Object status =
                    browser.driver().executeAsyncScript("""
                            const [token, host, done] = arguments;
                            (await import("/thumb-button.js")).setTokenSource(() => token);
                            await host.toggle();
                            await new Promise((resume) => setTimeout(resume, 200));
                            done(performance.getEntriesByType("resource").find((r) => r.name.endsWith("/thumb")).responseStatus);
                            """, site.newUser().token(), browser.find(button.selector()));
            assertThat(status).isEqualTo(202L);
            button.expect(true, 2);
        } finally {
            site.platform().member("blog-service").resume();
            site.platform().awaitRoutes();
        }
        await().until(() -> site.rows(blog) == 2);
        button.expect(true, 2);
    }
}
