package dev.thumbs.gateway.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.restrictions.RestrictionApi;
import dev.thumbs.common.restrictions.RestrictionFollower;
import dev.thumbs.common.restrictions.RestrictionList;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

class TokensTest {

    private static final String SECRET = UUID.randomUUID().toString();

    private Instant now = Instant.ofEpochSecond(1000);
    private final Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);

    @Test
    void aRememberedTokenStillExpires() throws Exception {
        Tokens tokens = tokens(settings(SECRET, null, ""));
        String header = header(JWSAlgorithm.HS256, new MACSigner(SECRET));
        assertThat(tokens.known(header).userId()).isEqualTo(7);

        now = Instant.ofEpochSecond(2000).minusMillis(1);
        assertThat(tokens.known(header).userId()).isEqualTo(7);

        now = Instant.ofEpochSecond(2000);
        assertThatThrownBy(() -> tokens.known(header)).hasMessageContaining("exp claim");
    }

    @Test
    void everyChangeOfOneCharacterIsRefusedWith401() throws Exception {
        Tokens tokens = tokens(settings(SECRET, null, ""));
        String header = header(JWSAlgorithm.HS256, new MACSigner(SECRET));
        Random random = new Random(1);
        for (int i = 0; i < 3000; i++) {
            char[] changed = header.toCharArray();
            int at = i < 200 ? changed.length - 1 : random.nextInt("Bearer ".length(), changed.length);
            changed[at] = (char) (changed[at] ^ random.nextInt(1, 128));

            assertThatThrownBy(() -> tokens.known(new String(changed)))
                    .isInstanceOfSatisfying(
                            Problem.class,
                            problem -> assertThat(problem.status()).isEqualTo(401));
        }
    }

    @Test
    void withoutItsKeysATokenIsNotCalledInvalid() throws Exception {
        DisposableServer keys = HttpServer.create()
                .host("127.0.0.1")
                .handle((request, response) -> response.status(500).send())
                .bindNow();
        try {
            Tokens tokens = tokens(settings("", "http://127.0.0.1:" + keys.port(), "site"));
            String header = header(JWSAlgorithm.ES256, new ECDSASigner(new ECKeyGenerator(Curve.P_256).generate()));
            assertThat(tokens.known(header)).isNull();

            for (int pastTheFetchLimit = 0; pastTheFetchLimit < 4; pastTheFetchLimit++) {
                assertThatThrownBy(() -> tokens.verify(header).block())
                        .isInstanceOfSatisfying(
                                Problem.class,
                                problem -> assertThat(problem.code()).isEqualTo("keys_unavailable"));
            }
        } finally {
            keys.disposeNow();
        }
    }

    @Test
    void unsafeSettingsAreRefusedByName() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> settings("", null, ""))
                .withMessage("thumbs.jwt.secret is not set");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> settings("", "http://login.example/keys", "site"))
                .withMessageContaining("https");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> settings("", "https://login.example/keys", ""))
                .withMessageContaining("thumbs.jwt.audience");
    }

    private Tokens tokens(JwtSettings settings) throws Exception {
        RestrictionFollower nobodyRestricted = new RestrictionFollower(new RestrictionApi() {
            @Override
            public Mono<Restriction.Update> changes(long after, long mark) {
                return Mono.just(new RestrictionList().asUpdate());
            }

            @Override
            public Mono<Restriction.Update> copy() {
                return Mono.empty();
            }

            @Override
            public Mono<Void> refreshCopy() {
                return Mono.empty();
            }
        });
        nobodyRestricted.refresh().block();
        return new Tokens(settings, nobodyRestricted, clock);
    }

    private static JwtSettings settings(String secret, String keys, String issuerAndAudience) {
        URI address = keys == null ? null : URI.create(keys);
        return new JwtSettings(secret, address, issuerAndAudience, issuerAndAudience, "sub", "", "admin");
    }

    private static String header(JWSAlgorithm algorithm, JWSSigner signer) throws Exception {
        JWSObject token = new JWSObject(new JWSHeader(algorithm), new Payload("{\"sub\":\"7\",\"exp\":2000}"));
        token.sign(signer);
        return "Bearer " + token.serialize();
    }
}
