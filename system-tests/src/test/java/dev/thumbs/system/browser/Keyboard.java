package dev.thumbs.system.browser;

import org.openqa.selenium.ElementNotInteractableException;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Real key presses, which go to whatever has the focus. */
public record Keyboard(RemoteWebDriver driver) {

    private static final int MOST_TABS = 150;

    /** 0 if the element has the focus, else which way it lies. A shadow root's host stands for what is in it. */
    private static final String DIRECTION = """
            const target = arguments[0].getRootNode().host ?? arguments[0];
            if (target === document.activeElement) return 0;
            return document.activeElement.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING ? 1 : -1;
            """;

    public void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    public WebElement focused() {
        return driver.switchTo().activeElement();
    }

    /** Presses Tab or Shift+Tab until the element has the focus, and answers how many presses that took. */
    public int tabTo(WebElement element) {
        for (int tabs = 0; tabs < MOST_TABS; tabs++) {
            int direction = ((Number) driver.executeScript(DIRECTION, element)).intValue();
            if (direction == 0) {
                return tabs;
            } else if (direction > 0) {
                press(Keys.TAB);
            } else {
                pressWith(Keys.SHIFT, Keys.TAB);
            }
        }
        throw new ElementNotInteractableException("The keyboard can't reach " + element);
    }

    void pressWith(Keys modifier, CharSequence key) {
        new Actions(driver).keyDown(modifier).sendKeys(key).keyUp(modifier).perform();
    }
}
