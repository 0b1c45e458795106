package dev.thumbs.system.browser;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** The base of tests in Chromium. Each also checks that no script failed and no content security policy was broken. */
public abstract class BrowserTest extends SystemTest {

    protected static final String UNREACHABLE = "Can’t reach the server. Check your connection and try again.";

    protected static Browser browser;

    private static Site.Change moreSignIns;

    @BeforeAll
    static void startBrowser() {
        // All the people in these tests sign in from one address, and a refusal would reach them in a dialog.
        moreSignIns = Site.shared().configure("thumbs-limits.json", "{\"signInsPerMinute\": 1000}", "{}");
        browser = new Browser();
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.close();
        }
        if (moreSignIns != null) {
            moreSignIns.close();
        }
    }

    @AfterEach
    void leaveNothingBehind() {
        browser.reset(site.url());
        browser.expectQuietConsole();
    }

    /** Opens a route of the web page, such as {@code /blogs/7}, signed in as the user. */
    protected void openAs(Client user, String route) {
        browser.open(site.url() + "/assets/logo.svg");
        browser.driver()
                .executeScript(
                        "localStorage.setItem('thumbs.session', JSON.stringify(arguments[0]))",
                        Map.of("userId", String.valueOf(user.id()), "username", "reader", "token", user.token()));
        browser.open(site.url() + "/#" + route);
    }
}
