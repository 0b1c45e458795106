package dev.thumbs.blog.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thumbs.common.model.Problem;
import java.util.Objects;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;

/** A password as it was typed. Hashing and matching are slow on purpose, so do neither in a transaction. */
record Password(String text) {

    private static final PasswordEncoder BCRYPT = new BCryptPasswordEncoder();
    private static final int MIN_LENGTH = 8;

    /** All that bcrypt reads. */
    private static final int MAX_BYTES = 72;

    /** Throws a 400 problem that names the JSON member, if this can't be a password. */
    String hash(String member) {
        if (!isValid()) {
            throw Problem.badRequest(
                    "invalid_password",
                    member + " must have at least " + MIN_LENGTH + " characters and at most " + MAX_BYTES + " bytes.");
        }
        return Objects.requireNonNull(BCRYPT.encode(text));
    }

    boolean opens(Account account) {
        return isValid() && BCRYPT.matches(text, account.passwordHash());
    }

    private boolean isValid() {
        return text.codePointCount(0, text.length()) >= MIN_LENGTH
                && text.getBytes(UTF_8).length <= MAX_BYTES
                && UTF_8.newEncoder().canEncode(text);
    }

    @Override
    public String toString() {
        return "Password[hidden]";
    }
}
