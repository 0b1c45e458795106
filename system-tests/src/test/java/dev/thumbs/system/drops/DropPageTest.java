package dev.thumbs.system.drops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.browser.BrowserTest;
import dev.thumbs.system.harness.Client;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DropPageTest extends BrowserTest {

    @Test
    void anAuthorAddsADropAndAReaderThumbsClaimsAndConfirms() {
        String reward = "<b>A signed copy</b>";
        Client author = site.newUser();
        Client reader = site.newUser();
        long blog = author.postBlog();
        openAs(author, "/blogs/" + blog);
        browser.click("Add a drop");
        browser.type("title", reward);
        browser.type("stock", "2");
        browser.click("Create drop");
        browser.expectText(".drop h2", reward);

        openAs(reader, "/blogs/" + blog);
        browser.expectText(".drop .left", "2 of 2 left");
        browser.click("Claim one");
        browser.expectText(".drop .error", "The drop is for those who have thumbed its blog.");
        browser.thumb(blog).click();
        await().until(() -> site.rows(blog) == 1);
        browser.click("Claim one");
        browser.expectText(".drop .state", "One is held for you.");
        browser.expectText(".drop .left", "1 of 2 left");
        browser.driver().navigate().refresh();
        browser.click("Confirm");
        browser.expectText(".drop .state", "It’s yours.");

        openAs(author, "/blogs/" + blog);
        browser.click("See claims");
        browser.expectText(".claims span", "User " + reader.id());
        browser.expectText(".claims strong", "confirmed");
    }

    @Test
    void theCountdownIgnoresTheViewersClock() {
        Sale sale = Sale.create(site, Sale.terms(1, 60, 3000, 6000));
        Map<String, Object> script = browser.chromium()
                .executeCdpCommand(
                        "Page.addScriptToEvaluateOnNewDocument",
                        Map.of("source", "{ const now = Date.now; Date.now = () => now() + 86400000; }"));
        try {
            browser.open(site.url() + "/#/blogs/" + sale.blog());
            String shown = browser.find(".drop [role=timer]").getText();
            assertThat(shown).matches("Opens in (4\\d|50):\\d\\d");
            await().until(() -> !browser.find(".drop [role=timer]").getText().equals(shown));
            assertThat(browser.find(".drop .primary:not([hidden])").isEnabled()).isFalse();
        } finally {
            browser.chromium().executeCdpCommand("Page.removeScriptToEvaluateOnNewDocument", script);
        }
    }
}
