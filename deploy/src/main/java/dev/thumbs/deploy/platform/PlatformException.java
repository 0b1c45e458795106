package dev.thumbs.deploy.platform;

/** A failure whose message is one line that names the cause. */
public class PlatformException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    public PlatformException(String message) {
        super(message);
    }

    public PlatformException(String message, Throwable cause) {
        super(message, cause);
    }

    public static PlatformException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new PlatformException("interrupted", cause);
    }
}
