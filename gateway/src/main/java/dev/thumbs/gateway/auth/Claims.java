package dev.thumbs.gateway.auth;

import com.nimbusds.jwt.JWTClaimsSet;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import java.util.Date;
import java.util.List;

/** Which claims of a token name the user and mark an admin. */
record Claims(String idClaim, String adminClaim, String adminValue) {

    static final Claims STANDARD = new Claims("sub", "roles", "admin");

    static final Problem FORGED = invalid("The token is malformed, or not signed by a key that this site trusts.");

    /** A fresh token must work even if its issuer's clock is a little ahead. Expiry gets no such grace. */
    private static final long NOT_BEFORE_GRACE_MILLIS = 60_000;

    static Problem invalid(String detail) {
        return new Problem(401, "invalid_token", detail);
    }

    /** Reads claims whose signature has been checked. The result holds until {@code exp} or the given time. */
    Identity read(JWTClaimsSet claims, long now, long checkAgainAt) {
        Date expiry = claims.getExpirationTime();
        if (expiry == null) {
            throw invalid("The token has no exp claim.");
        }
        if (millis(expiry) <= now) {
            throw invalid("The token has expired.");
        }
        Date notBefore = claims.getNotBeforeTime();
        if (notBefore != null && millis(notBefore) > now + NOT_BEFORE_GRACE_MILLIS) {
            throw invalid("The token is not valid yet.");
        }
        String id = String.valueOf(claims.getClaim(idClaim));
        long userId = Ids.parseOrZero(id, 0, id.length());
        if (userId == 0) {
            throw invalid("The token's " + idClaim + " claim must be a positive 64-bit integer.");
        }
        return new Identity(new Caller(userId, isAdmin(claims)), Math.min(millis(expiry), checkAgainAt));
    }

    private boolean isAdmin(JWTClaimsSet claims) {
        Object claim = adminClaim.isEmpty() ? null : claims.getClaim(adminClaim);
        if (claim instanceof List<?> values) {
            return values.contains(adminValue);
        }
        return claim != null && claim.toString().equals(adminValue);
    }

    private static long millis(Date date) {
        return date.toInstant().toEpochMilli();
    }
}
