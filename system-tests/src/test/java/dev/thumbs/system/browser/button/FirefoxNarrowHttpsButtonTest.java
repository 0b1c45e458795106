package dev.thumbs.system.browser.button;

import org.junit.jupiter.api.Tag;

/** In Firefox at 320 px, by keyboard, on a slow link, over HTTPS behind nginx. */
@Tag("slow")
class FirefoxNarrowHttpsButtonTest extends AllCases {

    FirefoxNarrowHttpsButtonTest() {
        super(Stage.Engine.FIREFOX, Stage.Conditions.HARD);
    }
}
