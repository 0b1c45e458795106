package dev.thumbs.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Site;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** A headless Chromium with an empty profile. It and its driver come from the PATH; nothing is downloaded. */
public final class Browser implements AutoCloseable {

    /** Selenium warns when it has no DevTools bindings for the installed Chromium. These tests use none. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private final ChromeDriver driver;

    public Browser() {
        SELENIUM.setLevel(Level.SEVERE);
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--lang=en-US",
                        "--window-size=1280,900",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost");
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox"); // Chromium won't start as root otherwise.
        }
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.WARNING);
        options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    /** Waits through elements that are missing or being replaced. */
    public static ConditionFactory eventually() {
        return Site.await().ignoreExceptionsInstanceOf(WebDriverException.class);
    }

    public ChromeDriver driver() {
        return driver;
    }

    /** Loads the address afresh, even if only its fragment differs from the current one. */
    public void open(String url) {
        driver.get("about:blank");
        driver.get(url);
    }

    /** Leaves the page and forgets what it stored. */
    public void reset(String origin) {
        driver.get("about:blank");
        driver.executeCdpCommand("Storage.clearDataForOrigin", Map.of("origin", origin, "storageTypes", "all"));
    }

    public WebElement find(String selector) {
        return eventually().until(() -> driver.findElement(By.cssSelector(selector)), WebElement::isDisplayed);
    }

    public List<WebElement> all(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    /** Clicks the link or button with this text, inside the open dialog if there is one. */
    public void click(String text) {
        eventually().untilAsserted(() -> {
            String scope = all("dialog[open]").isEmpty() ? "" : "//dialog";
            driver.findElement(By.xpath(scope + "//*[self::a or self::button][normalize-space()='" + text + "']"))
                    .click();
        });
    }

    public void type(String fieldName, String text) {
        WebElement field = find("[name=" + fieldName + "]");
        field.clear();
        field.sendKeys(text);
    }

    public void expectText(String selector, String text) {
        eventually()
                .untilAsserted(() -> assertThat(all(selector))
                        .extracting(WebElement::getText)
                        .as(selector)
                        .contains(text));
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

    private static File onPath(String program) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        program + " is not on the PATH. On Debian: apt-get install chromium chromium-driver"));
    }

    public record Request(String url, double startMillis, double endMillis) {}
}
