package dev.thumbs.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.results.Results;
import com.deque.html.axecore.selenium.AxeBuilder;
import java.util.List;
import java.util.Set;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Checks of whatever is on the screen. */
final class Accessibility {

    private static final Set<String> SERIOUS = Set.of("serious", "critical");

    private static final String IS_IDLE =
            "return !(document.querySelector('dialog[open]') ?? document).querySelector('[data-busy]')";

    private static final String TOO_WIDE = """
            return [document.documentElement, ...document.querySelectorAll("dialog[open]")]
              .filter((box) => box.scrollWidth > box.clientWidth)
              .map((box) => `${box.localName} needs ${box.scrollWidth} px and has ${box.clientWidth}`);
            """;

    private Accessibility() {}

    static void check(RemoteWebDriver driver) {
        // What is busy is dimmed, which would count as low contrast.
        Browser.eventually().until(() -> (Boolean) driver.executeScript(IS_IDLE));
        // The default mode opens a second window, which hides the page and so stops its streams and timers.
        @SuppressWarnings("deprecation")
        Results results = new AxeBuilder().setLegacyMode(true).analyze(driver);
        assertThat(results.isErrored()).as(results.getErrorMessage()).isFalse();
        assertThat(results.getPasses()).as("rules that axe-core applied").isNotEmpty();
        assertThat(results.getViolations().stream()
                        .filter(rule -> SERIOUS.contains(rule.getImpact()))
                        .flatMap(rule -> rule.getNodes().stream()
                                .map(node -> rule.getId() + ": " + node.getHtml() + " " + node.getFailureSummary())))
                .as("what axe-core finds serious")
                .isEmpty();
        assertThat((List<?>) driver.executeScript(TOO_WIDE))
                .as("what scrolls sideways")
                .isEmpty();
    }
}
