package dev.thumbs.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.chromium.ChromiumNetworkConditions;

/** The button when the platform is slow, behind or away. Its unit tests cover the interleavings. */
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
    void rapidClicksSendOneRequestAtATimeAndTheLastWins() {
        browser.driver().setNetworkConditions(ChromiumNetworkConditions.withLatency(Duration.ofMillis(200)));
        try {
            browser.driver().executeAsyncScript("""
                    const [button, done] = arguments;
                    for (let click = 0; click < 21; click++) {
                      button.click();
                      await new Promise((resume) => setTimeout(resume, 35));
                    }
                    document.addEventListener("thumb-change", () => done());
                    setTimeout(done, 2000);
                    """, button.part("button"));
            await().until(() -> viewer.state(blog).get("thumbed").asBoolean());
        } finally {
            browser.driver().deleteNetworkConditions();
        }

        assertThat(button.history())
                .hasSize(22)
                .containsOnly("false 1", "true 2")
                .endsWith("true 2");
        List<Browser.Request> writes = browser.requests("/thumb").stream()
                .filter(request -> request.url().endsWith("/thumb"))
                .toList();
        assertThat(writes).hasSizeBetween(1, 20);
        for (int i = 1; i < writes.size(); i++) {
            assertThat(writes.get(i).startMillis())
                    .isGreaterThanOrEqualTo(writes.get(i - 1).endMillis());
        }
    }

    @Test
    void aLiveCountThatLacksTheViewersThumbDoesNotUndoIt() {
        site.awaitSynced();
        try (Site.Change paused = site.pauseSync()) {
            button.click();
            await().until(() -> viewer.state(blog).get("thumbed").asBoolean());

            // A new page's stream begins with the stored count, 1.
            browser.driver().navigate().refresh();
            button.expect(true, 2);
            button.watch();
            await().during(Duration.ofSeconds(2)).until(() -> button.history().equals(List.of("true 2")));
            assertThat(site.rows(blog)).isOne();
        }
        site.newUser().thumb(blog).expect(200);
        button.expect(true, 3);
        assertThat(button.history()).containsExactly("true 2", "true 3");
    }

    @Test
    void aRefusalRollsBackAndSaysWhy() {
        site.admin().put("/api/admin/users/" + viewer.id() + "/block").expect(204);
        await().until(() -> viewer.unthumb(blog).status() == 403);
        String reason = viewer.unthumb(blog).json().get("detail").asString();

        button.click();

        await().untilAsserted(() ->
                assertThat(button.history()).startsWith("false 1", "true 2").contains("false 1 " + reason));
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
}
