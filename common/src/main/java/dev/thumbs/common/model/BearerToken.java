package dev.thumbs.common.model;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The three Base64 parts of the JWT in an Authorization header. Its signature is not checked here. */
public record BearerToken(String header, String payload, String signature) {

    /**
     * A built-in account's token carries the account's token generation in this claim. A new password raises that to
     * the next epoch second, so any other token's {@code iat} serves as its generation.
     */
    public static final String GENERATION_CLAIM = "thumbs_generation";

    public static final Problem FORGED =
            invalid("The token is malformed, or not signed by a key that this site trusts.");

    private static final Pattern BEARER = Pattern.compile("(?i:Bearer) +([\\w-]+)\\.([\\w-]+)\\.([\\w-]+) *");

    /** Throws a 401 problem unless the header holds something in the shape of a signed JWT. */
    public static BearerToken of(String authorization) {
        Matcher parts = BEARER.matcher(authorization);
        if (!parts.matches()) {
            throw invalid("The Authorization header must be Bearer followed by a signed JWT.");
        }
        if (!hasOneSpelling(parts.group(3))) {
            throw FORGED;
        }
        return new BearerToken(parts.group(1), parts.group(2), parts.group(3));
    }

    public static Problem invalid(String detail) {
        return new Problem(401, "invalid_token", detail);
    }

    public String text() {
        return header + "." + payload + "." + signature;
    }

    /** Names the token without giving it away. The signature is left out: anyone can derive a second ECDSA one. */
    public long fingerprint() {
        return ByteBuffer.wrap(Hashes.sha256((header + "." + payload).getBytes(US_ASCII)))
                .getLong();
    }

    /** Decoders skip the spare bits at the end, so without this a changed token could still be accepted. */
    private static boolean hasOneSpelling(String base64) {
        return base64.length() % 4 != 1
                && Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(Base64.getUrlDecoder().decode(base64))
                        .equals(base64);
    }

    @Override
    public String toString() {
        return "BearerToken[hidden]";
    }
}
