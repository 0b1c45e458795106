package dev.thumbs.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The gateway as an existing site sets it up: its own login, its own origin, and nginx in front. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HostSiteTest extends GatewayTest {

    private static final String ORIGIN = "https://blog.example";

    private Login login;
    private RSAKey key;
    private Site.Change settings;
    private Client blockedBeforeTheRestart;

    @BeforeAll
    void setUp() throws IOException, JOSEException {
        blockedBeforeTheRestart = site.newUser();
        site.admin()
                .put("/api/admin/users/" + blockedBeforeTheRestart.id() + "/block")
                .expect(204);
        login = new Login();
        key = login.publish(Login.newKey());
        Map<String, String> all = new HashMap<>(login.settings());
        all.put("thumbs.cors.origins", ORIGIN + ",http://localhost:3000");
        all.put("thumbs.proxies.trusted", "127.0.0.1/32");
        settings = site.restartWith("gateway", all);
    }

    @AfterAll
    void tearDown() {
        login.close();
        settings.close();
    }

    @Test
    void aRestartForgetsNoBlock() {
        blockedBeforeTheRestart.thumb(1).expectProblem(403, "blocked");
    }

    @Test
    void theLoginsTokensNameTheUserAndTheAdminByTheConfiguredClaims() throws JOSEException {
        long userId = Site.freshId();
        long blog = site.newBlog();

        caller(Login.claims(userId), key).thumb(blog).expect(200);

        assertThat(site.user(userId).state(blog).get("thumbed").asBoolean()).isTrue();
        for (JWTClaimsSet.Builder user : List.of(
                Login.claims(userId).claim("roles", List.of("admin", "moderators")),
                Login.claims(userId).claim("realm_access", Map.of("roles", List.of("former moderators"))),
                Login.claims(userId).claim("realm_access", Map.of("roles", "openid ex-moderators")))) {
            caller(user, key).get("/api/admin/sync").expectProblem(403);
        }
        for (JWTClaimsSet.Builder admin : List.of(
                Login.claims(userId).claim("realm_access", Map.of("roles", List.of("staff", "moderators"))),
                Login.claims(userId).claim("realm_access", Map.of("roles", "openid moderators email")),
                Login.claims(userId).claim("realm_access.roles", "moderators"))) {
            caller(admin, key).get("/api/admin/sync").expect(200);
        }
    }

    @Test
    void anAccessTokenMayHaveItsOwnTypeAndAClientIdInPlaceOfAnAudience() throws JOSEException {
        JWTClaimsSet.Builder claims =
                Login.claims(Site.freshId()).audience((String) null).claim("client_id", "thumbs");

        for (String type : List.of("JWT", "at+jwt", "application/at+jwt")) {
            site.anonymous()
                    .withToken(Login.sign(claims, key, type))
                    .get("/api/users/me")
                    .expect(200);
        }
        expectRefusal(site.anonymous().withToken(Login.sign(claims, key, "logout+jwt")), "typ header");
    }

    @Test
    void aServerThatRendersPagesMaySendManyNewTokensFromOneHost() throws JOSEException {
        List<Client> users = new ArrayList<>();
        for (int i = 0; i < 400; i++) {
            users.add(caller(Login.claims(Site.freshId()), key));
        }
        String path = "/api/thumbs?blogIds=" + site.newBlog();

        // So low that, were the tokens charged to the host, most would be refused however slowly they came.
        try (Site.Change ignored = limits("\"addressRequestsPerSecond\": 5")) {
            assertThat(users.parallelStream().map(user -> user.get(path).status()))
                    .containsOnly(200);
        }
    }

    @Test
    void aTokenOfTheLoginCanBeSignedOut() throws JOSEException {
        Client user = caller(Login.claims(Site.freshId()), key);

        user.delete("/api/sessions").expect(204);

        await().untilAsserted(() -> user.get("/api/users/me").expectProblem(401, "invalid_token"));
    }

    @Test
    void tokensThatWereNotMadeForThisSiteAre401AndTheRefusalNamesTheClaim() throws JOSEException {
        Map<JWTClaimsSet.Builder, String> failing = Map.of(
                Login.claims(7).issuer("https://other.example"), "iss",
                Login.claims(7).issuer(null), "iss",
                Login.claims(7).audience("another-application").claim("client_id", "thumbs"), "aud",
                Login.claims(7).audience((String) null), "aud",
                Login.claims(7).audience((String) null).claim("client_id", "another-application"), "client_id",
                Login.claims(7).expirationTime(null), "exp",
                Login.claims(7).expirationTime(Date.from(Instant.now().minusSeconds(1))), "exp",
                Login.claims(7).claim("uid", 7.5), "uid",
                Login.claims(7).claim("uid", null), "uid");
        for (Map.Entry<JWTClaimsSet.Builder, String> token : failing.entrySet()) {
            expectRefusal(caller(token.getKey(), key), token.getValue() + " claim");
        }
        RSAKey impostor =
                new RSAKey.Builder(Login.newKey()).keyID(key.getKeyID()).build();
        caller(Login.claims(7), impostor).thumb(1).expectProblem(401, "invalid_token");

        SignedJWT withThePublicKey = new SignedJWT(
                new JWSHeader(JWSAlgorithm.HS256), Login.claims(7).subject("7").build());
        withThePublicKey.sign(new MACSigner(key.toPublicKey().getEncoded()));
        site.anonymous().withToken(withThePublicKey.serialize()).thumb(1).expectProblem(401, "invalid_token");
    }

    @Test
    void aNewKeyWorksOnceItIsPublishedAndUnknownKeysDoNotFloodTheLogin() throws JOSEException {
        RSAKey next = Login.newKey();
        Client early = caller(Login.claims(Site.freshId()), next);
        int before = login.fetches();
        for (int i = 0; i < 20; i++) {
            early.get("/api/blogs").expectProblem(401, "invalid_token");
        }
        assertThat(login.fetches() - before).isLessThan(10);

        login.publish(next);

        await().untilAsserted(() -> early.get("/api/blogs").expect(200));
    }

    @Test
    void aListedOriginCanReadEveryAnswer() {
        long blog = site.newBlog();
        Client page = site.newUser().withHeader("Origin", ORIGIN);
        Reply preflight = site.anonymous()
                .withHeader("Origin", ORIGIN)
                .withHeader("Access-Control-Request-Method", "PUT")
                .withHeader("Access-Control-Request-Headers", "Authorization")
                .send("OPTIONS", "/api/blogs/" + blog + "/thumb", null)
                .expect(204);
        assertThat(preflight.header("Access-Control-Allow-Methods")).contains("PUT", "DELETE");
        assertThat(preflight.header("Access-Control-Allow-Headers")).contains("Authorization");

        for (Reply reply : List.of(
                preflight,
                page.thumb(blog).expect(200),
                page.get("/api/thumbs?blogIds=" + blog).expect(200),
                page.get("/api/blogs/" + blog).expect(200),
                page.get("/api/nothing").expectProblem(404),
                page.withToken("nonsense").thumb(blog).expectProblem(401))) {
            assertThat(reply.response().headers().allValues("Access-Control-Allow-Origin"))
                    .containsExactly(ORIGIN);
            assertThat(reply.response().headers().allValues("Vary")).contains("Origin");
        }
    }

    @Test
    void anOriginThatOnlyLooksListedCannot() {
        for (String origin : List.of(ORIGIN + ".evil.example", "http://blog.example", ORIGIN + ":8443", "null")) {
            Client page = site.newUser().withHeader("Origin", origin);
            assertThat(page.get("/api/thumbs?blogIds=1").header("Access-Control-Allow-Origin"))
                    .isNull();
            page.withHeader("Access-Control-Request-Method", "PUT")
                    .send("OPTIONS", "/api/blogs/1/thumb", null)
                    .expectProblem(403, "origin_not_allowed");
        }
    }

    @Test
    void behindNginxLimitsAndDenialsFollowTheRealClient(@TempDir Path folder) throws IOException {
        try (Nginx nginx = nginx(folder)) {
            Wire denied = Wire.to(nginx.port());
            Wire eager = Wire.to(nginx.port());
            String config = "{\"signInsPerMinute\": 1, \"deniedAddresses\": [\"" + denied.address() + "\"]}";
            try (Site.Change ignored = site.configure(LIMITS, config, "{}")) {
                await().untilAsserted(() -> denied.get("/api/blogs").expectProblem(403, "address_denied"));
                denied.get("/api/blogs", "X-Forwarded-For: 192.0.2.1").expectProblem(403, "address_denied");

                eager.post("/api/sessions", "{}", "X-Forwarded-For: " + denied.address())
                        .expectProblem(400);
                eager.post("/api/sessions", "{}", "X-Forwarded-For: 192.0.2.1").expectProblem(429);
                Wire.to(nginx.port())
                        .post("/api/sessions", "{}", "X-Forwarded-For: " + eager.address())
                        .expectProblem(400);
            }
            await().until(() -> denied.get("/api/blogs").status() == 200);
        }
    }

    @Test
    void nginxDoesNotHoldBackTheStream(@TempDir Path folder) throws IOException {
        long blog = site.newBlog();
        try (Nginx nginx = nginx(folder);
                EventReader events = new EventReader(Wire.to(nginx.port()), blog)) {
            site.newUser().thumb(blog).expect(200);

            assertThat(events.countsUntil(1)).isSorted();
        }
    }

    private static void expectRefusal(Client caller, String naming) {
        assertThat(caller.thumb(1).expectProblem(401, "invalid_token").body()).contains(naming);
    }

    private Nginx nginx(Path folder) throws IOException {
        Platform platform = site.platform();
        return Nginx.start(folder, platform.sparePort(15), platform.url().getPort());
    }

    private Client caller(JWTClaimsSet.Builder claims, RSAKey signer) throws JOSEException {
        return site.anonymous().withToken(Login.sign(claims, signer));
    }
}
