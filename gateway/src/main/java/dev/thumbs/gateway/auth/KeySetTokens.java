package dev.thumbs.gateway.auth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.BadJWTException;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.thumbs.common.model.Problem;
import java.net.MalformedURLException;
import java.net.URI;
import java.text.ParseException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks the tokens of a site's own login against the keys that it publishes. It may block, to fetch them. */
final class KeySetTokens {

    private static final Logger LOG = LoggerFactory.getLogger(KeySetTokens.class);
    private static final int FETCH_TIMEOUT_MILLIS = 2000;
    private static final int MAX_KEY_SET_BYTES = 256 * 1024;
    private static final long MIN_FETCH_INTERVAL_MILLIS = TimeUnit.SECONDS.toMillis(10);
    private static final long OUTAGE_TOLERANCE_MILLIS = TimeUnit.HOURS.toMillis(24);

    /** Keys and verified tokens are each remembered this long, so that withdrawing a key ends its tokens. */
    private static final long MEMORY_MILLIS = TimeUnit.MINUTES.toMillis(5);

    private static final Problem KEYS_UNAVAILABLE =
            Problem.unavailable("keys_unavailable", "The login's public keys could not be fetched. Try again.");

    private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
    private final Claims claims;
    private volatile boolean keysMissing;

    KeySetTokens(URI address, JwtSettings settings) throws MalformedURLException {
        JWKSource<SecurityContext> keys = JWKSourceBuilder.create(
                        address.toURL(),
                        new DefaultResourceRetriever(FETCH_TIMEOUT_MILLIS, FETCH_TIMEOUT_MILLIS, MAX_KEY_SET_BYTES))
                .cache(MEMORY_MILLIS, 3L * FETCH_TIMEOUT_MILLIS)
                .refreshAheadCache(false)
                .rateLimited(MIN_FETCH_INTERVAL_MILLIS)
                .outageTolerant(OUTAGE_TOLERANCE_MILLIS)
                .build();
        Set<JWSAlgorithm> algorithms = new HashSet<>(JWSAlgorithm.Family.RSA);
        algorithms.addAll(Set.of(JWSAlgorithm.ES256, JWSAlgorithm.ES384, JWSAlgorithm.ES512));
        processor.setJWSKeySelector(new JWSVerificationKeySelector<>(algorithms, keys));
        processor.setJWSTypeVerifier(
                new DefaultJOSEObjectTypeVerifier<>(JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), null));
        processor.setJWTClaimsSetVerifier(new DefaultJWTClaimsVerifier<>(
                settings.audience(),
                new JWTClaimsSet.Builder().issuer(settings.issuer()).build(),
                Set.of()));
        this.claims = new Claims(settings.idClaim(), settings.adminClaim(), settings.adminValue());
    }

    Identity verify(String token, long now) {
        try {
            JWTClaimsSet verified = processor.process(token, null);
            keysMissing = false;
            return claims.read(verified, now, now + MEMORY_MILLIS);
        } catch (RateLimitReachedException fetchedJustNow) {
            // Either that fetch failed, or it did not bring the key that this token names.
            throw keysMissing ? KEYS_UNAVAILABLE : Claims.FORGED;
        } catch (KeySourceException failure) {
            keysMissing = true;
            LOG.warn("Could not fetch thumbs.jwt.jwks-uri: {}", failure.getMessage());
            throw KEYS_UNAVAILABLE;
        } catch (BadJWTException refused) {
            throw Claims.invalid("The token has expired, is not valid yet, or has another issuer or audience.");
        } catch (ParseException | BadJOSEException | JOSEException forged) {
            throw Claims.FORGED;
        }
    }
}
