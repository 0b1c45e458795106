package dev.thumbs.gateway.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.util.Base64URL;
import dev.thumbs.common.model.BearerToken;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.restrictions.RestrictionFollower;
import dev.thumbs.common.restrictions.RestrictionList;
import java.net.MalformedURLException;
import java.net.URI;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Turns an Authorization header into a {@link Caller} or a 401 problem, and remembers the headers that it verified. */
@Component
public final class Tokens {

    /** Keys and verified tokens are each remembered this long, so that withdrawing a key ends its tokens. */
    static final Duration MEMORY = Duration.ofMinutes(5);

    private static final long CACHE_BYTES = 64L << 20;
    private static final int ENTRY_OVERHEAD_BYTES = 200;
    private static final int KEY_SET_THREADS = 2;
    private static final int KEY_SET_QUEUE = 1000;

    /** A gateway that started just before blog-service has the restrictions after its next poll. */
    private static final Duration FIRST_LIST_WAIT = Duration.ofSeconds(2);

    private static final Problem ENDED = BearerToken.invalid("The token was signed out, or its password was changed.");
    private static final Problem BUSY = Problem.unavailable("overloaded", "Too many tokens are waiting. Try again.");

    private final RestrictionFollower restrictions;
    private final Clock clock;
    private final @Nullable TokenReader secret;
    private final @Nullable KeySetTokens keySet;
    private final Scheduler keySetThreads =
            Schedulers.newBoundedElastic(KEY_SET_THREADS, KEY_SET_QUEUE, "key-set", 60, true);
    private final Cache<String, Identity> verified = Caffeine.newBuilder()
            .maximumWeight(CACHE_BYTES)
            .<String, Identity>weigher((header, identity) -> header.length() + ENTRY_OVERHEAD_BYTES)
            .expireAfterWrite(MEMORY)
            .executor(Runnable::run)
            .build();

    Tokens(JwtSettings settings, RestrictionFollower restrictions, Clock clock) throws MalformedURLException {
        URI jwksUri = settings.jwksUri();
        this.restrictions = restrictions;
        this.clock = clock;
        this.secret = settings.secret().isEmpty() ? null : signedWith(settings.secret());
        this.keySet = jwksUri == null ? null : new KeySetTokens(jwksUri.toURL(), settings);
    }

    /** Identifies a caller without blocking. Null means that only {@link #verify} can. */
    public @Nullable Caller known(String authorization) {
        Identity identity = atOnce(authorization);
        return identity == null || restrictions.list() == null ? null : admit(identity);
    }

    /** A key set's token is verified off the event loop: its key may have to be fetched, and its signature is slow. */
    public Mono<Caller> verify(String authorization) {
        return Mono.fromCallable(() -> atOnce(authorization))
                .switchIfEmpty(Mono.fromCallable(() -> byKeySet(authorization)).subscribeOn(keySetThreads))
                .onErrorMap(RejectedExecutionException.class, full -> BUSY)
                .delayUntil(identity -> restrictions.firstList().take(FIRST_LIST_WAIT))
                .map(this::admit);
    }

    private @Nullable Identity atOnce(String authorization) {
        Identity known = verified.getIfPresent(authorization);
        if (known != null && clock.millis() < known.expiresAt()) {
            return known;
        }
        BearerToken token = BearerToken.of(authorization);
        if (secret != null && (keySet == null || isHs256(token))) {
            return remember(authorization, secret.identify(token, secret.decode(token), clock.instant()));
        }
        return null;
    }

    private Identity byKeySet(String authorization) {
        KeySetTokens keys = Objects.requireNonNull(keySet);
        return remember(authorization, keys.verify(BearerToken.of(authorization), clock.instant()));
    }

    private Identity remember(String authorization, Identity identity) {
        verified.put(authorization, identity);
        return identity;
    }

    private Caller admit(Identity token) {
        RestrictionList list = restrictions.list();
        if (list != null && list.hasEnded(token.caller().userId(), token.generation(), token.fingerprint())) {
            throw ENDED;
        }
        return token.caller();
    }

    private static TokenReader signedWith(String secret) {
        SecretKeySpec key = new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256");
        return new TokenReader(NimbusJwtDecoder.withSecretKey(key).build(), "sub", "roles", "admin");
    }

    private static boolean isHs256(BearerToken token) {
        try {
            return JWSAlgorithm.HS256.equals(
                    JWSHeader.parse(new Base64URL(token.header())).getAlgorithm());
        } catch (ParseException | RuntimeException malformed) {
            throw BearerToken.FORGED;
        }
    }
}
