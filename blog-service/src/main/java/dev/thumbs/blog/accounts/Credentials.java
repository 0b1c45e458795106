package dev.thumbs.blog.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thumbs.common.model.Problem;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** What sign-up and sign-in take. */
record Credentials(String username, String password) {

    private static final Pattern USERNAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}_.@+-]{1,63}");
    private static final int MAX_KEY_BYTES = 256;
    private static final int MIN_PASSWORD_LENGTH = 8;

    /** All that bcrypt reads. */
    private static final int MAX_PASSWORD_BYTES = 72;

    Credentials {
        if (username == null || password == null) {
            throw Problem.badRequest("credentials_required", "username and password are required.");
        }
    }

    /** Names that differ only in case or width are one name. */
    byte[] usernameKey() {
        return Normalizer.normalize(username, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .getBytes(UTF_8);
    }

    boolean hasValidUsername() {
        return USERNAME.matcher(username).matches() && usernameKey().length <= MAX_KEY_BYTES;
    }

    boolean hasValidPassword() {
        return password.codePointCount(0, password.length()) >= MIN_PASSWORD_LENGTH
                && password.getBytes(UTF_8).length <= MAX_PASSWORD_BYTES
                && UTF_8.newEncoder().canEncode(password);
    }

    void requireValid() {
        if (!hasValidUsername()) {
            throw Problem.badRequest(
                    "invalid_username",
                    "username must be 2 to 64 letters, digits or _.@+- and begin with a letter or digit.");
        }
        if (!hasValidPassword()) {
            throw Problem.badRequest(
                    "invalid_password",
                    "password must have at least " + MIN_PASSWORD_LENGTH + " characters and at most "
                            + MAX_PASSWORD_BYTES + " bytes.");
        }
    }

    @Override
    public String toString() {
        return "Credentials[hidden]";
    }
}
