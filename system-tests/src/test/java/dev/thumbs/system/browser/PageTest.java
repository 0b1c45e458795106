package dev.thumbs.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

class PageTest extends BrowserTest {

    private static final String PASSWORD = "correct horse";

    private final String username = "u" + Site.freshId();

    @Test
    void aVisitorJoinsToGiveAThumbAndFindsItAgain() {
        long blog = site.newUser().postBlog("Worth a thumb", "Some text.");
        browser.open(site.url());
        clickThumb(blog);
        browser.click("Create account");
        submitCredentials(PASSWORD);
        browser.thumb(blog).expect(true, 1);

        await().until(() -> site.rows(blog) == 1);
        browser.click("My thumbs");
        browser.expectText("h1", "My thumbs");
        browser.click("Worth a thumb");
        browser.expectText(".chips .name", username);
        browser.thumb(blog).expect(true, 1);
        assertThat(browser.all("a[href$='/edit']")).as("author's tools").isEmpty();

        browser.click("Sign out");
        browser.thumb(blog).expect(false, 1);
        browser.click("Trending");
        browser.expectText("h1", "Trending");
        assertThat(browser.all(".ranked .card")).isNotEmpty();
        assertThat(browser.requests("")).allMatch(request -> request.url().startsWith(site.url() + "/"));
    }

    @Test
    void anAuthorWritesEditsAndDeletesAndMarkupStaysText() {
        String markup = "<img src=x onerror=alert(1)> & <b>bold</b>";
        site.anonymous()
                .post("/api/users", Map.of("username", username, "password", PASSWORD))
                .expect(201);
        browser.open(site.url() + "/#/write");
        browser.type("title", markup);
        browser.type("content", markup + "\n\nSecond paragraph.");
        browser.driver().navigate().refresh();

        browser.click("Publish");
        submitCredentials("wrong password");
        assertThat(browser.find("dialog .error").getText()).isNotBlank();
        submitCredentials(PASSWORD);
        browser.expectText("h1", markup);
        assertThat(browser.all(".prose p"))
                .extracting(WebElement::getText)
                .containsExactly(markup, "Second paragraph.");
        assertThat(browser.all("main img, main b")).isEmpty();
        String address = browser.driver().getCurrentUrl();

        browser.click("Latest");
        browser.expectText(".card h2", markup);
        assertThat(browser.all("main img, main b")).isEmpty();
        browser.back();

        browser.click("Edit");
        browser.type("title", "A calmer title");
        browser.click("Save changes");
        browser.expectText("h1", "A calmer title");

        browser.click("Delete");
        browser.click("Delete post");
        browser.expectText("h1", "Latest");
        assertThat(browser.all(".card h2")).extracting(WebElement::getText).doesNotContain("A calmer title");
        browser.open(address);
        browser.expectText("h1", "Nothing here");
    }

    @Test
    void theKeyboardIsEnoughAndTheButtonSaysWhatItIs() {
        long blog = site.newUser().postBlog("By keyboard", "Some text.");
        openAs(site.newUser(), "/blogs/" + blog);
        browser.thumb(blog).expect(false, 0);

        browser.keyboard().press(Keys.TAB);
        assertThat(browser.driver().switchTo().activeElement().getText()).isEqualTo("Skip to content");
        browser.keyboard().press(Keys.ENTER, Keys.TAB, Keys.TAB, Keys.SPACE);

        browser.thumb(blog).expect(true, 1);
        assertThat(browser.thumb(blog).part("button").getAccessibleName()).isEqualTo("Thumb “By keyboard” 1");
    }

    @Test
    void aRefusedTokenEndsTheSessionAndThePageStillReads() {
        long blog = site.newBlog();
        Client user = site.newUser();
        user.thumb(blog).expect(200);

        openAs(user.withToken("no.longer.valid"), "/blogs/" + blog);

        browser.expectText("#account", "Sign in");
        browser.thumb(blog).expect(false, 1);
    }

    @Test
    void thumbedByFollowsTheCountAndNeverContradictsIt() {
        long blog = site.newBlog();
        Client reader = site.newUser();
        Network.Fault firstRead = browser.network().failOnce("GET", "/api/blogs/\\d+/thumbs");
        openAs(reader, "/blogs/" + blog);
        firstRead.expectHappened();
        browser.expectText(".likers p", "Nobody yet. Be the first.");

        try (Site.Change paused = site.pauseSync()) {
            clickThumb(blog);
            browser.thumb(blog).expect(true, 1);
            browser.expectText(".likers p", "Names will show here in a moment.");
        }
        browser.find(".chips a[href='#/users/" + reader.id() + "']");

        Client other = site.newUser();
        other.thumb(blog).expect(200);
        browser.find(".chips a[href='#/users/" + other.id() + "']");
    }

    @Test
    void aDeletionThatFailsIsExplainedInOurWordsAndCanBeRepeated() {
        Client author = site.newUser();
        long blog = author.postBlog();
        openAs(author, "/blogs/" + blog);
        browser.network().loseAnswerOnce("DELETE", "/api/blogs/\\d+");

        browser.click("Delete");
        browser.click("Delete post");
        browser.expectText("dialog .error", UNREACHABLE);
        browser.click("Delete post");

        browser.expectText("h1", "Latest");
        author.get("/api/blogs/" + blog).expect(404);
    }

    private static void clickThumb(long blog) {
        browser.click(browser.thumb(blog).part("button"));
    }

    private void submitCredentials(String password) {
        browser.type("username", username);
        browser.type("password", password + Keys.ENTER);
    }
}
