package dev.thumbs.gateway.auth;

import dev.thumbs.common.model.Secrets;
import java.net.URI;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Which tokens the gateway accepts: those signed with the secret, with a key of the key set, or both.
 *
 * @param secret signs HS256 tokens, which carry {@code sub} and {@code roles}; optional once there is a key set
 * @param jwksUri where a site's login publishes its public keys. The settings below apply to its tokens alone
 * @param issuer the {@code iss} that they must have
 * @param audience what their {@code aud} must include
 * @param idClaim the claim that holds the user id
 * @param adminClaim the claim that marks an admin; if there is none, no such token is an admin's
 * @param adminValue what that claim must be, or include
 */
@ConfigurationProperties("thumbs.jwt")
record JwtSettings(
        @DefaultValue("") String secret,
        @Nullable URI jwksUri,
        @DefaultValue("") String issuer,
        @DefaultValue("") String audience,
        @DefaultValue("sub") String idClaim,
        @DefaultValue("") String adminClaim,
        @DefaultValue("admin") String adminValue) {

    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

    JwtSettings {
        if (jwksUri == null || !secret.isEmpty()) {
            Secrets.require("thumbs.jwt.secret", secret);
        }
        if (jwksUri != null) {
            boolean local = "http".equals(jwksUri.getScheme()) && LOOPBACK.contains(String.valueOf(jwksUri.getHost()));
            if (!local && !"https".equals(jwksUri.getScheme())) {
                throw new IllegalArgumentException("thumbs.jwt.jwks-uri must be an https address, or http on loopback");
            }
            if (issuer.isBlank() || audience.isBlank()) {
                throw new IllegalArgumentException(
                        "thumbs.jwt.jwks-uri needs thumbs.jwt.issuer and thumbs.jwt.audience,"
                                + " or tokens made for other applications would be accepted");
            }
        }
    }

    @Override
    public String toString() {
        return "JwtSettings";
    }
}
