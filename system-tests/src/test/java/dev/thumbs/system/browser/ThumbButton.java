package dev.thumbs.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/** A {@code <thumb-button>} on a browser's page. */
public record ThumbButton(Browser browser, String selector) {

    public WebElement part(String name) {
        return browser.find(selector).getShadowRoot().findElement(By.cssSelector("[part=" + name + "]"));
    }

    public void click() {
        Browser.eventually().untilAsserted(() -> browser.click(part("button")));
    }

    public void expect(boolean thumbed, int count) {
        Browser.eventually()
                .untilAsserted(() -> assertThat(part("button").getDomAttribute("aria-pressed") + " "
                                + part("count").getText())
                        .isEqualTo(thumbed + " " + count));
    }

    public void expectCount(int count) {
        Browser.eventually()
                .untilAsserted(() -> assertThat(part("count").getText()).isEqualTo(String.valueOf(count)));
    }

    public void expectSaid(String message) {
        Browser.eventually()
                .untilAsserted(() -> assertThat(part("message").getText()).isEqualTo(message));
    }

    /** Starts to note each state shown and each message, however brief, for {@link #history}. */
    public void watch() {
        browser.driver().executeScript("""
                const [host, button, message] = arguments;
                host.seen = [];
                const note = () => {
                  const now = `${button.ariaPressed} ${button.textContent} ${message.textContent}`.trim();
                  if (now !== host.seen.at(-1)) host.seen.push(now);
                };
                note();
                new MutationObserver(note).observe(host.shadowRoot, {subtree: true, childList: true, attributes: true});
                """, browser.find(selector), part("button"), part("message"));
    }

    /** Entries such as {@code "true 3"} or {@code "false 2 A message."}. */
    public List<String> history() {
        Object seen = browser.driver().executeScript("return arguments[0].seen", browser.find(selector));
        return ((List<?>) seen).stream().map(String.class::cast).toList();
    }
}
