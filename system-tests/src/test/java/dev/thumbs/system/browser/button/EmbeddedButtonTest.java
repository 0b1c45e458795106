package dev.thumbs.system.browser.button;

/** The button on a host's site, in Chromium on a desktop. */
class EmbeddedButtonTest extends AllCases {

    EmbeddedButtonTest() {
        super(Stage.Engine.CHROMIUM, Stage.Conditions.EASY);
    }
}
