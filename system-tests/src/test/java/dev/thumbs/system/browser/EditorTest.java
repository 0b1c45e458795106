package dev.thumbs.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Nothing that is typed is lost without a warning, published twice, or written over something newer. */
class EditorTest extends BrowserTest {

    private final Client author = site.newUser();

    @Test
    void retriesAfterALostAnswerMakeOnePostWithTheLatestText() {
        openAs(author, "/write");
        write("Once", "First try.");
        browser.network().loseAnswerOnce("POST", "/api/blogs");
        browser.click("Publish");
        browser.expectText("form .error", UNREACHABLE);

        browser.driver().navigate().refresh();
        browser.type("content", "Second try.");
        browser.network().failOnce("POST", "/api/blogs");
        browser.click("Publish");
        browser.expectText("form .error", UNREACHABLE);

        browser.network().loseAnswerOnce("PUT", "/api/blogs/\\d+");
        browser.click("Publish");
        browser.expectText("form .error", UNREACHABLE);
        browser.type("content", "Last try.");
        browser.click("Publish");

        browser.expectText(".prose p", "Last try.");
        assertThat(postsOf(author)).containsExactly("Last try.");
    }

    @Test
    void twoTabsThatOpenedOneDraftEachPublishTheirOwnPost() {
        openAs(author, "/write");
        write("One", "From the first tab.");
        browser.inAnotherTab(site.url() + "/#/write", () -> {
            browser.expectValue("title", "One");
            write("Two", "From the second tab.");
            browser.click("Publish");
            browser.expectText("h1", "Two");
        });

        browser.click("Publish");

        browser.expectText("h1", "One");
        assertThat(postsOf(author)).containsExactly("From the first tab.", "From the second tab.");
    }

    @Test
    void nothingCanBeTypedIntoASlowPublish() {
        openAs(author, "/write");
        write("Slow", "All of it.");
        Network.Fault answer = browser.network().holdAnswerOnce("POST", "/api/blogs");
        browser.click("Publish");
        answer.expectHappened();

        browser.keyboard().tabTo(browser.find("[name=content]"));
        browser.keyboard().press(" And more.");
        browser.expectValue("content", "All of it.");
        answer.release();

        browser.expectText(".prose p", "All of it.");
    }

    @Test
    void aDraftOutlivesItsTabAndIsDiscardedOnlyAfterAQuestion() {
        openAs(author, "/write");
        browser.find("[name=title]");
        assertThat(warnsBeforeClosing()).isFalse();
        write("Unfinished", "Half a thought");
        assertThat(warnsBeforeClosing()).isTrue();

        browser.driver().executeScript("sessionStorage.clear()"); // As closing the tab does.
        browser.open(site.url() + "/#/write");
        browser.expectText(".note", "Your unpublished text is back as you left it.");
        browser.click("Discard");
        browser.click("Keep writing");
        browser.expectValue("content", "Half a thought");

        browser.click("Discard");
        browser.click("Discard text");
        browser.expectText("h1", "Latest");
        browser.click("Write");
        browser.expectValue("content", "");
        assertThat(warnsBeforeClosing()).isFalse();
    }

    @Test
    void anAbandonedEditReplacesANewerVersionOnlyWhenItsAuthorSaysSo() {
        long blog = author.postBlog("Title", "First");
        openAs(author, "/blogs/" + blog + "/edit");
        browser.type("content", "Abandoned");
        editElsewhere(blog, "Second");

        browser.open(site.url() + "/#/blogs/" + blog + "/edit");
        browser.expectText(".newer", "Title\n\nSecond");
        browser.expectValue("content", "Abandoned");
        browser.expectAccessible();
        browser.click("Save changes");
        browser.click("Keep writing");
        assertThat(postsOf(author)).containsExactly("Second");

        editElsewhere(blog, "Third");
        saveOverTheNewerVersion();
        browser.expectText(".newer", "Title\n\nThird");
        assertThat(postsOf(author)).containsExactly("Third");

        saveOverTheNewerVersion();
        browser.expectText(".prose p", "Abandoned");
    }

    @Test
    void theEditOfAPostThatWasDeletedCanBecomeANewOne() {
        long blog = author.postBlog("Title", "First");
        openAs(author, "/blogs/" + blog + "/edit");
        browser.type("content", "Worth keeping");
        author.delete("/api/blogs/" + blog).expect(204);

        browser.click("Save changes");
        browser.expectText(".note", "This post has been deleted. You can publish your text as a new one.");
        browser.driver().navigate().refresh();
        browser.click("Publish");

        browser.expectText(".prose p", "Worth keeping");
    }

    @Test
    void aRefusalIsExplainedAtItsField() {
        openAs(author, "/write");
        write("\u200b", "Some text.");
        browser.click("Publish");

        browser.expectText("form .error", "A title needs 1 to 200 characters, and something visible.");
        assertThat(browser.keyboard().focused()).isEqualTo(browser.find("[name=title][aria-invalid]"));
        browser.type("title", "Visible");
        browser.click("Publish");
        browser.expectText("h1", "Visible");
    }

    static void write(String title, String content) {
        browser.type("title", title);
        browser.type("content", content);
    }

    static List<String> postsOf(Client user) {
        return Client.of(user.url()).get("/api/blogs?limit=100").items().stream()
                .filter(blog -> blog.get("authorId").asLong() == user.id())
                .map(blog -> blog.get("excerpt").asString())
                .toList();
    }

    private void editElsewhere(long blog, String content) {
        author.put("/api/blogs/" + blog, Map.of("title", "Title", "content", content))
                .expect(200);
    }

    private static void saveOverTheNewerVersion() {
        browser.expectNone("[data-busy]");
        browser.click("Save changes");
        browser.click("Replace it");
    }

    /** WebDriver accepts the browser's own question unseen, so this asks the page what it would do. */
    private static boolean warnsBeforeClosing() {
        return (Boolean)
                browser.driver().executeScript("return !dispatchEvent(new Event('beforeunload', {cancelable: true}))");
    }
}
