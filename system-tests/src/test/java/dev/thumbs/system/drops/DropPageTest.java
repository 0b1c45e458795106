package dev.thumbs.system.drops;

import static dev.thumbs.system.harness.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.browser.BrowserTest;
import dev.thumbs.system.browser.Network;
import dev.thumbs.system.browser.Screen;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** A drop as its readers meet it. */
class DropPageTest extends BrowserTest {

    private static final String DROP = "/api/drops/\\d+";
    private static final String HELD = "One is held for you.";

    @Test
    void aReaderThumbsClaimsAndConfirmsByKeyboard() {
        Map<String, Object> terms = Sale.terms(2, Sale.LONG_HOLD, -1, 3600);
        terms.put("instructions", "<b>Booth 4</b>");
        Sale sale = Sale.create(site, terms);
        browser.use(Screen.DESKTOP);
        browser.useKeyboardOnly();
        openAs(site.newUser(), sale.route());

        browser.expectText(".drop h2", (String) terms.get("title"));
        browser.expectText(".drop .left", "2 of 2 left");
        browser.click("Claim one");
        browser.expectText(".drop .error", "Thumb this post first, then claim one.");
        browser.thumb(sale.blog()).click();
        await().until(() -> site.rows(sale.blog()) == 1);
        browser.click("Claim one");
        browser.expectText(".drop .state", HELD);
        browser.expectText(".drop .left", "1 of 2 left");
        assertThat(browser.keyboard().focused().getText()).isEqualTo("Confirm");
        browser.expectAccessible();

        browser.driver().navigate().refresh();
        browser.click("Confirm");
        browser.expectText(".drop .state", "It’s yours.");
        browser.expectText(".collect p", "<b>Booth 4</b>");
        assertThat(browser.keyboard().focused()).isEqualTo(browser.find(".drop h2"));
        sale.edit(Map.of("instructions", "Booth 5")).expect(200);
        browser.expectText(".collect p", "Booth 5");
        browser.expectAccessible();
    }

    @Test
    void aSecondTapOnAPhoneForfeitsNothing() {
        Sale sale = Sale.open(site, 1, Sale.LONG_HOLD);
        Client reader = sale.thumber();
        browser.use(Screen.PHONE);
        openAs(reader, sale.route());

        WebElement claim = browser.find(".drop .primary");
        browser.driver().executeScript("arguments[0].scrollIntoView({block: 'center'})", claim);
        // Only an action moves the pointer, which then stays where it is for the second tap.
        new Actions(browser.driver()).click(claim).perform();
        browser.expectText(".drop .state", HELD);
        browser.expectText(".drop .left", "0 of 1 left");
        new Actions(browser.driver()).click().perform();

        await().until(() -> !sale.status(reader).equals("held"));
        assertThat(sale.status(reader)).isEqualTo("confirmed");
        browser.expectAccessible();
    }

    @Test
    void givingBackAsksFirstAlsoInChinese() {
        Sale sale = Sale.open(site, 1, Sale.LONG_HOLD);
        Client reader = sale.holder();
        browser.use(Screen.PHONE);
        browser.useLanguage("zh-CN");
        openAs(reader, sale.route());

        browser.click("放弃");
        browser.expectAccessible();
        browser.click("保留");
        assertThat(sale.status(reader)).isEqualTo("held");

        browser.network().failOnce("DELETE", DROP + "/claims/me");
        for (String outcome : List.of(".drop .error:not(:empty)", ".drop .primary[hidden] + .state")) {
            browser.click("放弃");
            browser.click("确定放弃");
            browser.find(outcome);
        }
        browser.expectText(".drop .state", "你已放弃这份奖品。");
        browser.expectText(".drop .left", "剩余 1 份，共 1 份");
    }

    @Test
    void signingInFromClaimOneEndsAtConfirmOnASlowLink() {
        Sale sale = Sale.open(site, 1, Sale.LONG_HOLD);
        String name = "reader" + Site.freshId();
        sale.thumberNamed(name);
        browser.open(site.url() + "/#" + sale.route());
        browser.click("Claim one");
        browser.network().slow();
        Network.Fault slowTicket = browser.network().holdAnswerOnce("POST", DROP + "/ticket");
        WebElement oldCard = browser.find(".drop");

        browser.type("username", name);
        browser.type("password", Sale.PASSWORD);
        browser.click("Sign in");
        await().ignoreExceptions().until(() -> !browser.find(".drop").equals(oldCard));
        await().until(() -> !browser.requests("/claims/me").isEmpty()
                || !browser.all(".drop [data-busy]").isEmpty());
        slowTicket.release();

        await().until(() -> browser.keyboard().focused().getText().equals("Confirm"));
        browser.click("Confirm");
        browser.expectText(".drop .state", "It’s yours.");
    }

    @Test
    void oneFailedReadDoesNotHideMyHold() {
        Sale sale = Sale.open(site, 1, Sale.LONG_HOLD);
        Client reader = sale.holder();
        site.awaitSynced();
        List<Network.Fault> faults = List.of(
                browser.network().failOnce("GET", "/api/blogs/\\d+/drops"),
                browser.network().failOnce("GET", DROP + "/claims/me"));

        openAs(reader, sale.route());

        faults.forEach(Network.Fault::expectHappened);
        assertThat(browser.find(".drop .left").getText()).isNotEqualTo("All taken");
        browser.expectText(".drop .state", HELD);
    }

    @Test
    void theLastUnitIsWonThoughEachRequestFailsOnce() {
        Sale sale = Sale.open(site, 1, Sale.LONG_HOLD);
        openAs(sale.thumber(), sale.route());
        await().until(() -> !browser.requests("/claims/me").isEmpty());
        browser.network().failOnce("POST", DROP + "/ticket");
        browser.click("Claim one");
        browser.find(".drop .error:not(:empty)");

        List<Network.Fault> faults = List.of(
                browser.network().loseAnswerOnce("POST", DROP + "/claims"),
                browser.network().failOnce("GET", DROP),
                browser.network().failOnce("GET", DROP + "/claims/me"),
                browser.network().loseAnswerOnce("POST", DROP + "/claims/me/confirm"));
        browser.click("Claim one");
        browser.click("Confirm");

        browser.expectText(".drop .state", "It’s yours.");
        browser.expectText(".drop .error", "");
        faults.forEach(Network.Fault::expectHappened);
    }

    @Test
    void theOldestOfManyDropsCanBeReached() {
        Sale oldest = Sale.open(site, 77, Sale.LONG_HOLD);
        for (int made = 1; made <= 20; made++) {
            site.admin().post(oldest.listPath(), Sale.terms(1, 60, 600, 1200)).expect(201);
        }

        browser.open(site.url() + "/#" + oldest.route());
        browser.click("Show more");

        browser.expectText(".drop .left", "77 of 77 left");
        assertThat(browser.all(".drop")).hasSize(21);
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
