package dev.thumbs.system.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.thumbs.system.harness.Client;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.WebElement;

class GoingBackTest extends BrowserTest {

    @Test
    void theFeedKeepsItsPlaceAndFocusThroughDetoursAndNewPosts() {
        long oldest = site.newUser().postBlog("On the second page", "Text");
        String link = ".card a[href='#/blogs/" + oldest + "']";
        postMany(20);
        browser.open(site.url());
        browser.find(".card");
        browser.network().failOnce("GET", "/api/blogs");
        browser.click("Show more");
        browser.expectText(".paged .error", UNREACHABLE);
        browser.click("Show more");
        browser.keyboard().tabTo(browser.find(link));
        double top = topOf(browser.find(link));
        browser.click(browser.find(link));
        browser.expectText("h1", "On the second page");

        browser.click("Trending");
        browser.expectText("h1", "Trending");
        postMany(21);
        browser.back();
        browser.expectText("h1", "On the second page");
        browser.network().failOnce("GET", "/api/blogs");
        browser.back();
        browser.click("Try again");
        expectPlace(link, top);

        browser.driver().navigate().refresh();
        expectPlace(link, top);
    }

    @Test
    void aDeletedPostLeavesMyThumbsAndItsNeighbourTakesTheFocus() {
        Client author = site.newUser();
        Client reader = site.newUser();
        long kept = author.postBlog("Kept", "Text");
        long deleted = author.postBlog("Deleted", "Text");
        reader.thumb(kept).expect(200);
        reader.thumb(deleted).expect(200);
        await().until(() -> site.rows(kept) + site.rows(deleted) == 2);
        openAs(reader, "/my-thumbs");
        browser.click("Deleted");
        browser.expectText("h1", "Deleted");

        author.delete("/api/blogs/" + deleted).expect(204);
        browser.back();

        browser.expectText("h1", "My thumbs");
        assertThat(browser.all(".card h2")).extracting(WebElement::getText).containsExactly("Kept");
        assertThat(browser.keyboard().focused().getText()).isEqualTo("Kept");
    }

    @Test
    void aDialogDoesNotOutliveItsPage() {
        browser.open(site.url() + "/#/trending");
        browser.click("My thumbs");
        browser.expectText("h1", "My thumbs");
        browser.click("Sign in");
        browser.find("dialog");

        browser.back();

        browser.expectText("h1", "Trending");
        browser.expectNone("dialog");
    }

    private void postMany(int count) {
        for (int i = 0; i < count; i++) {
            site.newBlog();
        }
    }

    private static void expectPlace(String link, double top) {
        WebElement restored = browser.find(link);
        assertThat(browser.keyboard().focused()).isEqualTo(restored);
        assertThat(topOf(restored)).isCloseTo(top, within(5.0));
    }

    private static double topOf(WebElement element) {
        return ((Number) browser.driver().executeScript("return arguments[0].getBoundingClientRect().top", element))
                .doubleValue();
    }
}
