package dev.thumbs.common.api;

import java.util.List;

/**
 * How far MySQL's history has come. The pulse is a counter that executors raise each second, and only while MySQL has
 * reached the last value that they saw. So a MySQL that went back can't catch up unnoticed.
 *
 * @param beats the counter; lower than the one that was sent if MySQL went back
 * @param fences each partition's {@link Fence}
 */
public record Pulse(long beats, List<Long> fences) {
    /** blog-service: POST the highest {@code beats} seen so far, get a {@link Pulse}. */
    public static final String PATH = "/internal/pulse";
}
