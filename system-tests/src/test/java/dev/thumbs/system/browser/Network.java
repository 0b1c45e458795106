package dev.thumbs.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chromium.ChromiumNetworkConditions;
import tools.jackson.databind.json.JsonMapper;

/**
 * Trouble between Chromium and the server. A fault waits for the first {@code fetch} with its method and a path that
 * matches its regular expression, on this page or one opened later.
 */
public final class Network {

    /** Session storage remembers across page loads that a fault has happened. */
    private static final String FAULT = """
            (({ id, kind, method, path }) => {
              const send = window.fetch;
              window.fetch = async (url, options) => {
                const matches = (options?.method ?? "GET") === method
                  && new RegExp(`^(${path})$`).test(new URL(url, location.href).pathname);
                if (!matches || sessionStorage.getItem(id)) return send(url, options);
                sessionStorage.setItem(id, "begun");
                const released = new Promise((release) => addEventListener(id, release));
                const answer = kind === "FAIL" ? null : await send(url, options);
                sessionStorage.setItem(id, "happened");
                if (kind !== "HOLD") throw new TypeError("Failed to fetch");
                await released;
                return answer;
              };
            })(%s)""";

    private enum Kind {
        FAIL,
        LOSE,
        HOLD
    }

    /** A fault that has been set up. */
    public record Fault(ChromeDriver driver, String id) {

        /** Waits until a request has met the fault. */
        public void expectHappened() {
            Browser.eventually()
                    .untilAsserted(() -> assertThat(driver.executeScript("return sessionStorage[arguments[0]]", id))
                            .as("the fault")
                            .isEqualTo("happened"));
        }

        /** Lets a held answer through. */
        public void release() {
            expectHappened();
            driver.executeScript("dispatchEvent(new Event(arguments[0]))", id);
        }
    }

    private final ChromeDriver driver;
    private final List<Object> scripts = new ArrayList<>();
    private boolean slow;

    Network(ChromeDriver driver) {
        this.driver = driver;
    }

    /** The request never reaches the server. */
    public Fault failOnce(String method, String path) {
        return add(Kind.FAIL, method, path);
    }

    /** The server acts on the request, and its answer is lost. */
    public Fault loseAnswerOnce(String method, String path) {
        return add(Kind.LOSE, method, path);
    }

    /** The server acts on the request, and its answer waits for {@link Fault#release}. */
    public Fault holdAnswerOnce(String method, String path) {
        return add(Kind.HOLD, method, path);
    }

    /** A poor mobile link: 400 ms for each round trip, and 400 kbit/s. */
    public void slow() {
        ChromiumNetworkConditions link = ChromiumNetworkConditions.withLatency(Duration.ofMillis(400));
        link.setDownloadThroughput(50_000);
        link.setUploadThroughput(50_000);
        driver.setNetworkConditions(link);
        slow = true;
    }

    void reset() {
        scripts.forEach(
                id -> driver.executeCdpCommand("Page.removeScriptToEvaluateOnNewDocument", Map.of("identifier", id)));
        scripts.clear();
        if (slow) {
            driver.deleteNetworkConditions();
            slow = false;
        }
    }

    private Fault add(Kind kind, String method, String path) {
        String id = "fault-" + UUID.randomUUID();
        String script = FAULT.formatted(
                JsonMapper.shared().writeValueAsString(Map.of("id", id, "kind", kind, "method", method, "path", path)));
        scripts.add(driver.executeCdpCommand(
                        "Page.addScriptToEvaluateOnNewDocument", Map.of("source", script, "runImmediately", true))
                .get("identifier"));
        return new Fault(driver, id);
    }
}
