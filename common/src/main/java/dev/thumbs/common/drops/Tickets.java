package dev.thumbs.common.drops;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thumbs.common.model.Problem;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A ticket says that a user may claim a drop until some time: those three numbers and their HMAC, in Base64. */
public final class Tickets {

    public static final Duration LIFE = Duration.ofMinutes(2);

    private static final String ALGORITHM = "HmacSHA256";
    private static final int SIGNED = 3 * Long.BYTES;
    /** A multiple of three, so that every bit of the text counts. */
    private static final int LENGTH = SIGNED + 18;

    private static final Problem FORGED = new Problem(403, "ticket_invalid", "This is not a ticket of this site.");
    private static final Problem BORROWED = new Problem(403, "ticket_not_yours", "The ticket is another user's.");
    private static final Problem MISPLACED = new Problem(403, "ticket_other_drop", "The ticket is for another drop.");
    private static final Problem EXPIRED = new Problem(403, "ticket_expired", "The ticket is too old. Get a new one.");

    private final Mac keyed;

    public Tickets(String serviceSecret) {
        try {
            keyed = Mac.getInstance(ALGORITHM);
            keyed.init(new SecretKeySpec(("drop ticket " + serviceSecret).getBytes(UTF_8), ALGORITHM));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public String issue(Claim.Key claim, long validUntil) {
        ByteBuffer ticket = ByteBuffer.allocate(LENGTH)
                .putLong(claim.dropId())
                .putLong(claim.userId())
                .putLong(validUntil);
        return Base64.getUrlEncoder()
                .encodeToString(ticket.put(signature(ticket.array())).array());
    }

    /** Throws a 403 that says what is wrong with the ticket, if anything is. */
    public void check(String text, Claim.Key claim, long now) {
        byte[] bytes;
        try {
            bytes = Base64.getUrlDecoder().decode(text);
        } catch (IllegalArgumentException e) {
            throw FORGED;
        }
        if (bytes.length != LENGTH
                || !MessageDigest.isEqual(signature(bytes), Arrays.copyOfRange(bytes, SIGNED, LENGTH))) {
            throw FORGED;
        }
        ByteBuffer ticket = ByteBuffer.wrap(bytes);
        if (ticket.getLong() != claim.dropId()) {
            throw MISPLACED;
        }
        if (ticket.getLong() != claim.userId()) {
            throw BORROWED;
        }
        if (ticket.getLong() <= now) {
            throw EXPIRED;
        }
    }

    /** It takes under a microsecond, so threads can share one Mac. */
    private synchronized byte[] signature(byte[] ticket) {
        keyed.update(ticket, 0, SIGNED);
        return Arrays.copyOf(keyed.doFinal(), LENGTH - SIGNED);
    }
}
