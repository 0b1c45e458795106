package dev.thumbs.gateway.auth;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.thumbs.common.model.Caller;
import dev.thumbs.gateway.http.Problems;
import java.net.MalformedURLException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.text.ParseException;
import java.time.Clock;
import java.util.Base64;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Turns an Authorization header into an {@link Identity}, and remembers the headers that it has verified. */
@Component
public final class Tokens {

    private static final String BEARER = "Bearer ";
    private static final long CACHE_BYTES = 64L << 20;
    private static final int ENTRY_OVERHEAD_BYTES = 160;
    private static final int KEY_SET_THREADS = 2;
    private static final int KEY_SET_QUEUE = 1000;

    private final Clock clock;
    private final @Nullable MACVerifier secret;
    private final @Nullable KeySetTokens keySet;
    private final Scheduler keySetThreads =
            Schedulers.newBoundedElastic(KEY_SET_THREADS, KEY_SET_QUEUE, "key-set", 60, true);
    private final Cache<String, Identity> verified = Caffeine.newBuilder()
            .maximumWeight(CACHE_BYTES)
            .<String, Identity>weigher((header, identity) -> header.length() + ENTRY_OVERHEAD_BYTES)
            .executor(Runnable::run)
            .build();

    Tokens(JwtSettings settings, Clock clock) throws JOSEException, MalformedURLException {
        URI jwksUri = settings.jwksUri();
        this.clock = clock;
        this.secret = settings.secret().isEmpty()
                ? null
                : new MACVerifier(settings.secret().getBytes(StandardCharsets.UTF_8));
        this.keySet = jwksUri == null ? null : new KeySetTokens(jwksUri, settings);
    }

    /**
     * Identifies a caller without blocking, or throws a 401 problem.
     *
     * @return null for a token that only {@link #verify(String)} can judge
     */
    public @Nullable Caller known(String authorization) {
        long now = clock.millis();
        Identity known = verified.getIfPresent(authorization);
        if (known != null && now < known.validUntil()) {
            return known.caller();
        }
        SignedJWT token = parse(authorization);
        if (secret != null && JWSAlgorithm.HS256.equals(token.getHeader().getAlgorithm())) {
            return remember(authorization, Claims.STANDARD.read(verify(token, secret), now, Long.MAX_VALUE));
        }
        if (keySet == null) {
            throw Claims.FORGED;
        }
        return null;
    }

    /** Verifies a token off the event loop: its key may have to be fetched, and public-key signatures are slow. */
    public Mono<Caller> verify(String authorization) {
        KeySetTokens keys = Objects.requireNonNull(keySet);
        return Mono.fromCallable(() -> remember(authorization, keys.verify(token(authorization), clock.millis())))
                .subscribeOn(keySetThreads)
                .onErrorMap(RejectedExecutionException.class, full -> Problems.OVERLOADED);
    }

    private Caller remember(String authorization, Identity identity) {
        verified.put(authorization, identity);
        return identity.caller();
    }

    private static String token(String authorization) {
        if (!authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            throw Claims.invalid("The Authorization header must be Bearer followed by a token.");
        }
        return authorization.substring(BEARER.length()).trim();
    }

    private static SignedJWT parse(String authorization) {
        String text = token(authorization);
        try {
            SignedJWT token = SignedJWT.parse(text);
            // The library skips stray characters and spare bits, which would give a token many spellings.
            String signature = token.getSignature().toString();
            byte[] bytes = Base64.getUrlDecoder().decode(signature);
            if (Base64.getUrlEncoder().withoutPadding().encodeToString(bytes).equals(signature)) {
                return token;
            }
        } catch (ParseException | RuntimeException malformed) {
            throw Claims.FORGED;
        }
        throw Claims.FORGED;
    }

    private static JWTClaimsSet verify(SignedJWT token, MACVerifier secret) {
        try {
            if (!token.verify(secret)) {
                throw Claims.FORGED;
            }
            return token.getJWTClaimsSet();
        } catch (JOSEException | ParseException malformed) {
            throw Claims.FORGED;
        }
    }
}
