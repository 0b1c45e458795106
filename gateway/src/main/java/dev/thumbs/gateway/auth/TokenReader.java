package dev.thumbs.gateway.auth;

import dev.thumbs.common.model.BearerToken;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.core.OAuth2TokenValidatorResult;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.MappedJwtClaimSetConverter;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;

/**
 * Reads one issuer's tokens. Spring Security's decoder checks the signature. The claims are checked here, so that a
 * refusal names its claim, and because Spring's validator gives {@code exp} the grace that only {@code nbf} should have.
 */
record TokenReader(NimbusJwtDecoder decoder, String idClaim, String adminClaim, String adminValue) {

    private static final MappedJwtClaimSetConverter TYPED_CLAIMS = MappedJwtClaimSetConverter.withDefaults(Map.of());

    /** A fresh token must work even if its issuer's clock is a little ahead. */
    private static final long NOT_BEFORE_GRACE_SECONDS = 60;

    TokenReader {
        decoder.setJwtValidator(jwt -> OAuth2TokenValidatorResult.success());
        decoder.setClaimSetConverter(TokenReader::withGeneration);
    }

    Jwt decode(BearerToken token) {
        try {
            return decoder.decode(token.text());
        } catch (BadJwtException forged) {
            throw BearerToken.FORGED;
        }
    }

    Identity identify(BearerToken token, Jwt jwt, Instant now) {
        Instant expiry = jwt.getExpiresAt();
        if (expiry == null) {
            throw BearerToken.invalid("The token has no exp claim.");
        }
        require(expiry.isAfter(now), "exp claim is in the past: it has expired");
        Instant notBefore = jwt.getNotBefore();
        require(
                notBefore == null || !notBefore.isAfter(now.plusSeconds(NOT_BEFORE_GRACE_SECONDS)),
                "nbf claim is in the future: it is not valid yet");
        String id = String.valueOf(find(jwt.getClaims(), idClaim));
        long userId = Ids.parseOrZero(id, 0, id.length());
        require(userId != 0, idClaim + " claim must be a positive 64-bit integer");
        long generation = jwt.getClaims().get(BearerToken.GENERATION_CLAIM) instanceof Long number ? number : 0;
        return new Identity(new Caller(userId, isAdmin(jwt)), expiry.toEpochMilli(), generation, token.fingerprint());
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw BearerToken.invalid("The token's " + otherwise + ".");
        }
    }

    /** The claim is a list, one value, or values with spaces between them as in {@code scope}. */
    private boolean isAdmin(Jwt jwt) {
        Object claim = adminClaim.isEmpty() ? null : find(jwt.getClaims(), adminClaim);
        if (claim instanceof List<?> values) {
            return values.contains(adminValue);
        }
        return claim != null && !(claim instanceof Map) && (" " + claim + " ").contains(" " + adminValue + " ");
    }

    /** Follows a path such as {@code realm_access.roles}. A name may have dots of its own, as Auth0's do. */
    private static @Nullable Object find(Map<?, ?> claims, String path) {
        Object found = claims.get(path);
        for (int dot = path.indexOf('.'); found == null && dot >= 0; dot = path.indexOf('.', dot + 1)) {
            if (claims.get(path.substring(0, dot)) instanceof Map<?, ?> nested) {
                found = find(nested, path.substring(dot + 1));
            }
        }
        return found;
    }

    /** Spring invents an {@code iat} for a token that has none, so the real one is set aside first. */
    private static Map<String, Object> withGeneration(Map<String, Object> parsed) {
        Map<String, Object> claims = new HashMap<>(parsed);
        if (claims.remove("iat") instanceof Date issuedAt) {
            claims.putIfAbsent(
                    BearerToken.GENERATION_CLAIM, issuedAt.toInstant().getEpochSecond());
        }
        return TYPED_CLAIMS.convert(claims);
    }
}
