package dev.thumbs.system.browser;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** The page's tests again, which otherwise run on a desktop, by mouse and on a fast link. */
@Tag("slow")
@ParameterizedClass
@CsvSource({"PHONE, true, true", "PHONE, false, false", "DESKTOP, true, false"})
class HardConditionsTest {

    @Parameter(0)
    Screen screen;

    @Parameter(1)
    boolean keyboardOnly;

    @Parameter(2)
    boolean slowLink;

    @BeforeEach
    void makeItHard() {
        BrowserTest.browser.use(screen);
        if (keyboardOnly) {
            BrowserTest.browser.useKeyboardOnly();
        }
        if (slowLink) {
            BrowserTest.browser.network().slow();
        }
    }

    @Nested
    class Page extends PageTest {}

    @Nested
    class Editor extends EditorTest {}

    @Nested
    class Accounts extends AccountPageTest {}

    @Nested
    class GoingBack extends GoingBackTest {}
}
