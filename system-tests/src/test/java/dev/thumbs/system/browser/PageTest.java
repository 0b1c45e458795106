package dev.thumbs.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

class PageTest extends BrowserTest {

    private static final String PASSWORD = "correct horse";

    private final String username = "u" + Site.freshId();

    @Test
    void aVisitorJoinsToGiveAThumbAndFindsItAgain() {
        long blog = site.newUser().postBlog("Worth a thumb", "Some text.");
        browser.open(site.url());
        browser.thumb(blog).click();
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
        browser.driver().navigate().back();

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
    void theFeedLoadsMoreAndIsAsItWasLeftAfterGoingBack() {
        long oldest = site.newUser().postBlog(username, "On the second page.");
        for (int i = 0; i < 20; i++) {
            site.newBlog();
        }
        browser.open(site.url());
        browser.click("Show more");
        browser.thumb(oldest).expect(false, 0);
        browser.click(username);
        browser.expectText("h1", username);

        browser.driver().navigate().back();
        browser.expectText(".card h2", username);
        assertThat(((Number) browser.driver().executeScript("return scrollY")).intValue())
                .isPositive();
    }

    @Test
    void theKeyboardIsEnoughAndTheButtonSaysWhatItIs() {
        long blog = site.newUser().postBlog("By keyboard", "Some text.");
        openAs(site.newUser(), "/blogs/" + blog);
        browser.thumb(blog).expect(false, 0);

        press(Keys.TAB);
        assertThat(browser.driver().switchTo().activeElement().getText()).isEqualTo("Skip to content");
        press(Keys.ENTER, Keys.TAB, Keys.SPACE);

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

    private void submitCredentials(String password) {
        browser.type("username", username);
        browser.type("password", password + Keys.ENTER);
    }

    private void press(Keys... keys) {
        new Actions(browser.driver()).sendKeys(keys).perform();
    }
}
