package dev.thumbs.gateway.auth;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSetBasedJWKSource;
import com.nimbusds.jose.jwk.source.JWKSetCacheRefreshEvaluator;
import com.nimbusds.jose.jwk.source.JWKSetSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import dev.thumbs.common.model.BearerToken;
import dev.thumbs.common.model.Problem;
import java.net.URL;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtTypeValidator;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;

/** Checks the tokens of a site's own login against the keys that it publishes. It may block, to fetch them. */
final class KeySetTokens {

    private static final Logger LOG = LoggerFactory.getLogger(KeySetTokens.class);
    private static final int FETCH_TIMEOUT_MILLIS = 2000;
    private static final int MAX_KEY_SET_BYTES = 256 * 1024;
    private static final Duration MIN_FETCH_INTERVAL = Duration.ofSeconds(10);
    private static final Duration OUTAGE_TOLERANCE = Duration.ofHours(24);

    private static final Problem KEYS_UNAVAILABLE =
            Problem.unavailable("keys_unavailable", "The login's public keys could not be fetched. Try again.");

    private final JwtTypeValidator type = new JwtTypeValidator("JWT", "at+jwt", "application/at+jwt");
    private final long startedAtNanos = System.nanoTime();
    private final JwtSettings settings;
    private final JWKSetSource<SecurityContext> keys;
    private final TokenReader reader;
    private volatile boolean keysMissing;

    /** Spring's own key source would fetch again for every unknown key id, and forget the keys in an outage. */
    KeySetTokens(URL address, JwtSettings settings) {
        this.settings = settings;
        this.keys = ((JWKSetBasedJWKSource<SecurityContext>) JWKSourceBuilder.create(
                                address,
                                new DefaultResourceRetriever(
                                        FETCH_TIMEOUT_MILLIS, FETCH_TIMEOUT_MILLIS, MAX_KEY_SET_BYTES))
                        .cache(Tokens.MEMORY.toMillis(), 3L * FETCH_TIMEOUT_MILLIS)
                        .refreshAheadCache(false)
                        .rateLimited(MIN_FETCH_INTERVAL.toMillis())
                        .outageTolerant(OUTAGE_TOLERANCE.toMillis())
                        .build())
                .getJWKSetSource();
        NimbusJwtDecoder decoder = NimbusJwtDecoder.withJwkSource(this::select)
                .jwsAlgorithms(algorithms -> algorithms.addAll(List.of(SignatureAlgorithm.values())))
                .build();
        this.reader = new TokenReader(decoder, settings.idClaim(), settings.adminClaim(), settings.adminValue());
        type.setAllowEmpty(true);
    }

    Identity verify(BearerToken token, Instant now) {
        Jwt jwt = decode(token);
        TokenReader.require(!type.validate(jwt).hasErrors(), "typ header must be JWT or at+jwt");
        TokenReader.require(
                settings.issuer().equals(jwt.getClaimAsString("iss")), "iss claim is not this site's login");
        // Cognito's access tokens have no aud. Where there is one, client_id names who asked, not who it is for.
        List<String> audience = Objects.requireNonNullElse(jwt.getAudience(), List.of());
        if (audience.isEmpty() && jwt.hasClaim("client_id")) {
            TokenReader.require(
                    settings.audience().equals(jwt.getClaim("client_id")), "client_id claim does not name this site");
        } else {
            TokenReader.require(audience.contains(settings.audience()), "aud claim does not name this site");
        }
        return reader.identify(token, jwt, now);
    }

    private Jwt decode(BearerToken token) {
        try {
            Jwt jwt = reader.decode(token);
            keysMissing = false;
            return jwt;
        } catch (JwtException failure) {
            // After a fetch just now, either that one failed, or it did not bring the key that this token names.
            if (failure.getCause() instanceof KeySourceException cause
                    && !(cause instanceof RateLimitReachedException)) {
                keysMissing = true;
                LOG.warn("Could not fetch thumbs.jwt.jwks-uri: {}", cause.getMessage());
            }
            throw keysMissing ? KEYS_UNAVAILABLE : BearerToken.FORGED;
        }
    }

    /** Timed by uptime: on a wall clock that was put back, Nimbus would keep its keys and fetch none for that long. */
    private List<JWK> select(JWKSelector wanted, SecurityContext context) throws KeySourceException {
        long now = Duration.ofNanos(System.nanoTime() - startedAtNanos).toMillis();
        JWKSet known = keys.getJWKSet(JWKSetCacheRefreshEvaluator.noRefresh(), now, context);
        List<JWK> found = wanted.select(known);
        return found.isEmpty()
                ? wanted.select(keys.getJWKSet(JWKSetCacheRefreshEvaluator.referenceComparison(known), now, context))
                : found;
    }
}
