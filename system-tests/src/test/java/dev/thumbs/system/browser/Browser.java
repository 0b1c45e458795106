package dev.thumbs.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.ElementClickInterceptedException;
import org.openqa.selenium.Keys;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A browser as a person uses it. Screens, languages, the network and the console are Chromium's only. */
public final class Browser implements AutoCloseable {

    private final RemoteWebDriver driver;
    private Network network;
    private boolean keyboardOnly;

    public Browser() {
        this(options -> {});
    }

    public Browser(Consumer<ChromeOptions> choices) {
        this(Chromium.start(choices));
    }

    public Browser(RemoteWebDriver driver) {
        this.driver = driver;
    }

    /** Waits through elements that are missing or being replaced. */
    public static ConditionFactory eventually() {
        return Site.await().ignoreExceptionsInstanceOf(WebDriverException.class);
    }

    public RemoteWebDriver driver() {
        return driver;
    }

    public ChromeDriver chromium() {
        return (ChromeDriver) driver;
    }

    public Network network() {
        if (network == null) {
            network = new Network(chromium());
        }
        return network;
    }

    public Keyboard keyboard() {
        return new Keyboard(driver);
    }

    public void use(Screen screen) {
        chromium()
                .executeCdpCommand(
                        "Emulation.setDeviceMetricsOverride",
                        Map.of(
                                "width",
                                screen.width,
                                "height",
                                screen.height,
                                "deviceScaleFactor",
                                1,
                                "mobile",
                                screen == Screen.PHONE));
    }

    /** Sets the browser's languages, such as {@code "zh-CN,en"}, for the pages opened from now on. */
    public void useLanguage(String languages) {
        Object agent = driver.executeScript("return navigator.userAgent");
        chromium()
                .executeCdpCommand(
                        "Emulation.setUserAgentOverride", Map.of("userAgent", agent, "acceptLanguage", languages));
    }

    /** Prefers the {@code "light"} or the {@code "dark"} colour scheme. */
    public void useColours(String scheme) {
        Map<String, String> preference = Map.of("name", "prefers-color-scheme", "value", scheme);
        chromium().executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of(preference)));
    }

    /** From now on, {@link #click} and {@link #type} reach their element with Tab, and use no mouse. */
    public void useKeyboardOnly() {
        keyboardOnly = true;
    }

    /** Loads the address afresh, even if only its fragment differs from the current one. */
    public void open(String url) {
        driver.get("about:blank");
        driver.get(url);
    }

    /** Leaves the page and forgets what it stored, and all that a test chose. */
    public void reset(String origin) {
        // Session storage belongs to the tab, and only a page of its origin can clear it.
        driver.get(origin + "/assets/logo.svg");
        driver.executeScript("sessionStorage.clear()");
        driver.get("about:blank");
        chromium().executeCdpCommand("Storage.clearDataForOrigin", Map.of("origin", origin, "storageTypes", "all"));
        chromium().executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        useLanguage("en-US,en");
        useColours("light");
        network().reset();
        keyboardOnly = false;
    }

    public WebElement find(String selector) {
        return eventually().until(() -> driver.findElement(By.cssSelector(selector)), WebElement::isDisplayed);
    }

    public List<WebElement> all(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    /** Clicks the visible link or button with this text, inside the topmost dialog if there is one. */
    public void click(String text) {
        eventually().untilAsserted(() -> {
            String scope = all("dialog[open]").isEmpty() ? "" : "(//dialog[@open])[last()]";
            By path = By.xpath(scope + "//*[self::a or self::button][normalize-space()='" + text + "']");
            click(driver.findElements(path).stream()
                    .filter(WebElement::isDisplayed)
                    .findFirst()
                    .orElseThrow(() -> new NoSuchElementException("Nothing to click says " + text)));
        });
    }

    public void click(WebElement element) {
        if (keyboardOnly) {
            keyboard().tabTo(element);
            keyboard().press(Keys.ENTER);
            return;
        }
        try {
            element.click();
        } catch (ElementClickInterceptedException underTheNavigationBar) {
            driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", element);
            element.click();
        }
    }

    /** Replaces a field's text. */
    public void type(String fieldName, String text) {
        WebElement field = find("[name=" + fieldName + "]");
        if (keyboardOnly) {
            keyboard().tabTo(field);
            keyboard().pressWith(Keys.CONTROL, "a");
            keyboard().press(Keys.BACK_SPACE, text);
        } else {
            field.clear();
            field.sendKeys(text);
        }
    }

    /** Fails if axe-core finds something serious on the screen, or if the page or a dialog scrolls sideways. */
    public void expectAccessible() {
        Accessibility.check(driver);
    }

    public void expectText(String selector, String text) {
        eventually()
                .untilAsserted(() -> assertThat(all(selector))
                        .extracting(WebElement::getText)
                        .as(selector)
                        .contains(text));
    }

    public void expectValue(String fieldName, String text) {
        eventually()
                .untilAsserted(() -> assertThat(find("[name=" + fieldName + "]").getDomProperty("value"))
                        .as(fieldName)
                        .isEqualTo(text));
    }

    public void expectNone(String selector) {
        eventually().untilAsserted(() -> assertThat(all(selector)).as(selector).isEmpty());
    }

    /** Opens a tab for the steps, then closes it and returns to this one. */
    public void inAnotherTab(String url, Runnable steps) {
        String first = driver.getWindowHandle();
        driver.switchTo().newWindow(WindowType.TAB);
        try {
            driver.get(url);
            steps.run();
        } finally {
            driver.close();
            driver.switchTo().window(first);
        }
    }

    public void back() {
        driver.navigate().back();
    }

    public ThumbButton thumb(long blogId) {
        return new ThumbButton(this, "thumb-button[blog-id='" + blogId + "']");
    }

    /** The page's finished requests whose address contains the text, in the order they began. */
    public List<Request> requests(String part) {
        List<Request> requests = new ArrayList<>();
        Object entries = driver.executeScript("return performance.getEntriesByType('resource')"
                + ".map(entry => [entry.name, entry.startTime, entry.responseEnd])");
        for (Object entry : (List<?>) entries) {
            List<?> fields = (List<?>) entry;
            requests.add(new Request(
                    (String) fields.get(0),
                    ((Number) fields.get(1)).doubleValue(),
                    ((Number) fields.get(2)).doubleValue()));
        }
        return requests.stream().filter(request -> request.url().contains(part)).toList();
    }

    /** Fails on script errors and content security policy violations. Refused requests are for each test to judge. */
    public void expectQuietConsole() {
        assertThat(driver.manage().logs().get(LogType.BROWSER).getAll())
                .extracting(LogEntry::getMessage)
                .allMatch(message -> message.contains("Failed to load resource"));
    }

    @Override
    public void close() {
        driver.quit();
    }

    public record Request(String url, double startMillis, double endMillis) {}
}
