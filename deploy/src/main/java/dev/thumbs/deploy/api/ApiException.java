package dev.thumbs.deploy.api;

import org.jspecify.annotations.Nullable;

/** A server refused a request, or didn't answer. The message is one line that names the cause. */
public final class ApiException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final int status;
    private final String code;

    public ApiException(int status, String code, String message) {
        this(status, code, message, null);
    }

    ApiException(int status, String code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.status = status;
        this.code = code;
    }

    /** The HTTP status, or 0 if there was no answer. */
    public int status() {
        return status;
    }

    /** The problem document's code, or an empty string. */
    public String code() {
        return code;
    }
}
