package dev.thumbs.system.browser.button;

import org.junit.jupiter.api.Tag;

/** In Firefox on a desktop. */
@Tag("slow")
class FirefoxButtonTest extends AllCases {

    FirefoxButtonTest() {
        super(Stage.Engine.FIREFOX, Stage.Conditions.EASY);
    }
}
