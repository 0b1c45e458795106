package dev.thumbs.blog.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.text.SpoofChecker;
import dev.thumbs.common.model.Hashes;
import dev.thumbs.common.model.Problem;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A username as it was typed. Two names are one if they share a skeleton: the form, defined by Unicode's UTS 39, that
 * look-alike characters have in common. Skeletons are stored as hashes, because one can be many times its name's length.
 */
record Username(String text) {

    private static final Pattern FORM = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}_.@+-]{1,63}");
    private static final int MAX_KEY_BYTES = 256;
    private static final SpoofChecker LOOK_ALIKES = new SpoofChecker.Builder().build();

    /** Removes case, width and invisible characters. */
    private static final Normalizer2 FOLD = Normalizer2.getNFKCCasefoldInstance();

    /** The name in one case and width. It tells apart older accounts that share a skeleton. */
    byte[] key() {
        return Normalizer.normalize(text, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .getBytes(UTF_8);
    }

    /** The same in every case. */
    byte[] skeleton() {
        return skeletonInAnyCase(text);
    }

    /**
     * Some letters look alike only as capitals, such as I and l, or B and Cyrillic Ve. One skeleton for both purposes
     * would have to make i and l the same letter.
     */
    byte[] typedSkeleton() {
        return skeletonInAnyCase(LOOK_ALIKES.getSkeleton(text));
    }

    /** Whether any account, however old, could have this name. */
    boolean isWellFormed() {
        return FORM.matcher(text).matches() && key().length <= MAX_KEY_BYTES;
    }

    /** Some invisible characters count as letters, so the name must also begin well without them. */
    void requireValid() {
        if (!isWellFormed() || !FORM.matcher(FOLD.normalize(text)).lookingAt()) {
            throw Problem.badRequest(
                    "invalid_username",
                    "username must be 2 to 64 letters, digits or _.@+- and begin with a letter or digit.");
        }
    }

    private static byte[] skeletonInAnyCase(String name) {
        return Hashes.sha256(
                FOLD.normalize(LOOK_ALIKES.getSkeleton(FOLD.normalize(name))).getBytes(UTF_8));
    }
}
