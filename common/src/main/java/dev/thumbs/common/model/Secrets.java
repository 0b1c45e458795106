package dev.thumbs.common.model;

import org.jspecify.annotations.Nullable;

/** The rule that every secret setting must meet before a service starts. */
public final class Secrets {

    private static final int MIN_LENGTH = 32;
    private static final int MIN_DISTINCT = 8;

    private Secrets() {}

    public static String require(String setting, @Nullable String value) {
        if (value == null || value.isBlank()) {
            throw new IllegalArgumentException(setting + " is not set");
        }
        if (value.length() < MIN_LENGTH || value.chars().distinct().count() < MIN_DISTINCT) {
            throw new IllegalArgumentException(setting + " is weak: use at least " + MIN_LENGTH + " random characters");
        }
        return value;
    }
}
