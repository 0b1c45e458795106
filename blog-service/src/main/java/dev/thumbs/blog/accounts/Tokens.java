package dev.thumbs.blog.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.thumbs.blog.site.SiteSettings;
import dev.thumbs.common.model.BearerToken;
import dev.thumbs.common.model.Secrets;
import java.text.ParseException;
import java.time.Clock;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Signs the tokens of built-in accounts. None of them is an admin's. */
@Component
final class Tokens {

    private final TokenSettings settings;
    private final Clock clock;

    Tokens(TokenSettings settings, SiteSettings site, Clock clock) {
        if (site.accounts()) {
            Secrets.require("thumbs.jwt.secret", settings.secret());
        }
        this.settings = settings;
        this.clock = clock;
    }

    /** The random id makes each sign-in a session of its own, which can be ended without the others. */
    String issue(Account account) {
        JWTClaimsSet claims = new JWTClaimsSet.Builder()
                .subject(Long.toString(account.id()))
                .jwtID(UUID.randomUUID().toString())
                .claim(BearerToken.GENERATION_CLAIM, account.tokenGeneration())
                .claim("exp", clock.instant().plus(settings.lifetime()).getEpochSecond())
                .build();
        SignedJWT token = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims);
        try {
            token.sign(new MACSigner(settings.secret().getBytes(UTF_8)));
        } catch (JOSEException e) {
            throw new IllegalStateException("Could not sign a token", e);
        }
        return token.serialize();
    }

    /** When a token that the gateway has accepted expires, in epoch seconds. */
    static long expiryOf(BearerToken token) {
        try {
            return SignedJWT.parse(token.text())
                    .getJWTClaimsSet()
                    .getExpirationTime()
                    .toInstant()
                    .getEpochSecond();
        } catch (ParseException e) {
            throw BearerToken.FORGED;
        }
    }
}
