package dev.thumbs.system.browser;

/** A window's size in CSS pixels. */
public enum Screen {
    PHONE(320, 568),
    DESKTOP(1280, 800);

    final int width;
    final int height;

    Screen(int width, int height) {
        this.width = width;
        this.height = height;
    }
}
