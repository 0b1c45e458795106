package dev.thumbs.system.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A site's own login, which signs tokens and publishes its keys on loopback. */
final class Login implements AutoCloseable {

    private static final String ISSUER = "https://login.example";

    private final List<JWK> published = new CopyOnWriteArrayList<>();
    private final AtomicInteger fetches = new AtomicInteger();
    private final HttpServer server;

    Login() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/keys", exchange -> {
            fetches.incrementAndGet();
            byte[] keys = new JWKSet(published).toString().getBytes(UTF_8);
            exchange.sendResponseHeaders(200, keys.length);
            exchange.getResponseBody().write(keys);
            exchange.close();
        });
        server.start();
    }

    static RSAKey newKey() throws JOSEException {
        return new RSAKeyGenerator(2048).keyIDFromThumbprint(true).generate();
    }

    static JWTClaimsSet.Builder claims(long userId) {
        return new JWTClaimsSet.Builder()
                .issuer(ISSUER)
                .audience("thumbs")
                .subject("login|not-a-number")
                .claim("uid", userId)
                .expirationTime(Date.from(Instant.now().plusSeconds(3600)));
    }

    static String sign(JWTClaimsSet.Builder claims, RSAKey key) throws JOSEException {
        return sign(claims, key, "JWT");
    }

    static String sign(JWTClaimsSet.Builder claims, RSAKey key, String type) throws JOSEException {
        JWSHeader header = new JWSHeader.Builder(JWSAlgorithm.RS256)
                .keyID(key.getKeyID())
                .type(new JOSEObjectType(type))
                .build();
        SignedJWT token = new SignedJWT(header, claims.build());
        token.sign(new RSASSASigner(key));
        return token.serialize();
    }

    RSAKey publish(RSAKey key) {
        published.add(key.toPublicJWK());
        return key;
    }

    int fetches() {
        return fetches.get();
    }

    /** What makes a gateway trust this login. */
    Map<String, String> settings() {
        return Map.of(
                "thumbs.jwt.jwks-uri", "http://127.0.0.1:" + server.getAddress().getPort() + "/keys",
                "thumbs.jwt.issuer", ISSUER,
                "thumbs.jwt.audience", "thumbs",
                "thumbs.jwt.id-claim", "uid",
                "thumbs.jwt.admin-claim", "realm_access.roles",
                "thumbs.jwt.admin-value", "moderators");
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
