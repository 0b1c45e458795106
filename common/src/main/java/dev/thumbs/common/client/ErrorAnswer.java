package dev.thumbs.common.client;

/** An instance answered with a 5xx. That counts against its breaker, but shows that the process is running. */
final class ErrorAnswer extends RuntimeException {

    private static final long serialVersionUID = 1L;

    ErrorAnswer(String message) {
        super(message, null, false, false);
    }
}
