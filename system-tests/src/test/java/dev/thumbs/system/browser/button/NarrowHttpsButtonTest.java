package dev.thumbs.system.browser.button;

import org.junit.jupiter.api.Tag;

/** In Chromium at 320 px, by keyboard, on a slow link, over HTTPS behind nginx. */
@Tag("slow")
class NarrowHttpsButtonTest extends AllCases {

    NarrowHttpsButtonTest() {
        super(Stage.Engine.CHROMIUM, Stage.Conditions.HARD);
    }
}
