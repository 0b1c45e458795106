package dev.thumbs.system.drops;

import dev.thumbs.system.browser.BrowserTest;
import dev.thumbs.system.browser.Screen;
import dev.thumbs.system.harness.Site;
import org.junit.jupiter.api.Test;

class DeletionWarningTest extends BrowserTest {

    @Test
    void aPostWithWinnersIsNeverOfferedForDeletionWithoutAWarning() {
        Sale sale = Sale.open(site, 2, Sale.LONG_HOLD);
        sale.winnerNamed("u" + Site.freshId());
        browser.use(Screen.PHONE);
        openAs(sale.author(), sale.route());
        browser.find(".drop");
        browser.network().failOnce("GET", sale.path() + "/claims");

        browser.click("Delete");
        browser.expectText("#toast", UNREACHABLE);
        browser.expectNone("dialog");

        browser.click("Delete");
        browser.expectText("dialog .winners button", "Download winners");
        browser.expectAccessible();
        browser.click("Keep it");
        sale.author().get(sale.path()).expect(200);
    }
}
