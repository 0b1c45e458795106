package dev.thumbs.deploy.api;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Signs the tokens that the gateway accepts. */
public final class Tokens {

    /** The user id in the command's own admin tokens: one that no real user has, so nobody blocks or erases it. */
    public static final long OPERATOR = Long.MAX_VALUE - 1;

    private Tokens() {}

    public static String sign(String secret, long userId, boolean admin, Duration lifetime) {
        JWTClaimsSet claims = new JWTClaimsSet.Builder()
                .subject(Long.toString(userId))
                .claim("iat", Instant.now().getEpochSecond())
                .claim("exp", Instant.now().plus(lifetime).getEpochSecond())
                .claim("roles", admin ? List.of("admin") : null)
                .build();
        SignedJWT token = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims);
        try {
            token.sign(new MACSigner(secret.getBytes(StandardCharsets.UTF_8)));
        } catch (JOSEException e) {
            throw new IllegalArgumentException("can't sign with THUMBS_JWT_SECRET: " + e.getMessage(), e);
        }
        return token.serialize();
    }
}
