package dev.thumbs.system.browser.button;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Site;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.WindowType;

/** The counts on the screen follow other people's thumbs. */
abstract class LiveCountCases extends HostPage {

    LiveCountCases(Stage stage) {
        super(stage);
    }

    @Test
    void manyButtonsShareReads() {
        List<Long> below = registerPosts(149);
        openSignedIn(tag(post) + below.stream().map(HostPage::tag).collect(joining()));
        browser.thumb(below.get(148)).expect(false, 0);

        await().untilAsserted(() -> assertThat(link.answers(Link.READ))
                .extracting(read -> read.split(",", -1).length)
                .contains(100, 50));
        expectLive(post);
    }

    @Test
    void thoseInViewAndAStickyOneStayInTheStreamAsButtonsAreAppended() {
        long second = registerPosts(1).get(0);
        style("p:first-child { position: sticky; top: 0; float: right }");
        openSignedIn(tag(post) + tag(second));
        button.expect(false, 0);
        List<Long> more = registerPosts(220);

        run("""
                for (const id of arguments[0]) {
                  const row = document.querySelector("p:last-child").cloneNode(true);
                  row.firstChild.setAttribute("blog-id", id);
                  document.querySelector("main").append(row);
                }
                """, more.stream().map(String::valueOf).toList());
        browser.thumb(more.get(219)).expect(false, 0);
        expectStreamed(second);

        browser.driver().executeAsyncScript("""
                const done = arguments[0];
                const step = () => {
                  const before = scrollY;
                  scrollBy(0, innerHeight);
                  if (scrollY === before) done();
                  else requestAnimationFrame(() => requestAnimationFrame(step));
                };
                step();
                """);
        expectStreamed(more.get(219));
        expectStreamed(post);
    }

    @Test
    void aSlowReadDoesNotOverwriteANewerLiveCount() {
        openSignedIn(tag(post));
        expectLive(post);
        Link.Mishap read = link.holdAnswer(Link.READ);
        run("document.dispatchEvent(new Event('visibilitychange'))");
        read.await();
        site.newUser().thumb(post).expect(200);
        button.expect(false, 2);
        button.watch();
        int finished = browser.requests("/api/thumbs?").size();

        read.release();

        await().until(() -> browser.requests("/api/thumbs?").size() > finished);
        site.newUser().thumb(post).expect(200);
        button.expect(false, 3);
        assertThat(button.history()).containsExactly("false 2", "false 3");
    }

    @Test
    void aLiveCountThatLacksTheViewersThumbDoesNotUndoIt() {
        site.newUser().thumb(post).expect(200);
        site.awaitSynced();
        try (Site.Change paused = site.pauseSync()) {
            user.thumb(post).expect(200);

            // The stream begins with the stored count, 1.
            openSignedIn(tag(post));
            button.expect(true, 2);
            button.watch();
            await().during(Duration.ofSeconds(2)).until(() -> button.history().equals(List.of("true 2")));
            assertThat(site.rows(post)).isOne();
        }
        site.newUser().thumb(post).expect(200);
        button.expect(true, 3);
        assertThat(button.history()).containsExactly("true 2", "true 3");
    }

    @ParameterizedTest
    @ValueSource(strings = {Link.READ, Link.STREAM, "OPTIONS /api/thumbs.*"})
    @Tag("slow")
    void aRequestThatFailsOnceIsMadeAgain(String request) {
        user.thumb(post).expect(200);
        Link.Mishap failure = link.failOnce(request);

        openSignedIn(tag(post));

        failure.await();
        button.expect(true, 1);
        await().until(() -> !link.answers(Link.STREAM).isEmpty());
        site.newUser().thumb(post).expect(200);
        button.expect(true, 2);
    }

    @Test
    @Tag("slow")
    void aStreamThatGoesSilentIsReplacedButAQuietOneIsNot() {
        openSignedIn(tag(post));
        expectLive(post);
        int streams = link.answers(Link.STREAM).size();
        await().atMost(Duration.ofMinutes(1))
                .during(Duration.ofSeconds(28))
                .until(() -> link.answers(Link.STREAM).size() == streams);

        link.goSilent();
        site.newUser().thumb(post).expect(200);

        await().atMost(Duration.ofMinutes(1))
                .until(() -> link.answers(Link.STREAM).size() > streams);
        button.expect(false, 2);
    }

    @Test
    @Tag("slow")
    void sevenWindowsLeaveConnectionsForClicksAndAllFollowTheCount() {
        List<String> windows = new ArrayList<>();
        for (int i = 0; i < 7; i++) {
            windows.add(browser.driver().switchTo().newWindow(WindowType.WINDOW).getWindowHandle());
            openSignedIn(tag(post));
            button.expect(false, 0);
            await().until(() -> link.answers(Link.STREAM).size() >= windows.size());
        }

        button.click();

        awaitStored(user, true);
        for (String window : windows) {
            browser.driver().switchTo().window(window);
            assertThat(run("return document.hidden")).isEqualTo(false);
            button.expectCount(1);
        }
    }

    /** Polling would keep the count right too, only later. */
    private void expectStreamed(long blog) {
        expectLive(blog);
        await().untilAsserted(() ->
                assertThat(link.answers(Link.STREAM)).last().asString().contains(String.valueOf(blog)));
    }

    private void expectLive(long blog) {
        browser.thumb(blog).expect(false, 0);
        await().until(() -> !link.answers(Link.STREAM).isEmpty());
        site.newUser().thumb(blog).expect(200);
        browser.thumb(blog).expect(false, 1);
        site.awaitSynced();
    }
}
