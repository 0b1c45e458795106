package dev.thumbs.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.util.Base64URL;
import dev.thumbs.common.api.Internal;
import dev.thumbs.deploy.platform.Secret;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IdentityTest extends GatewayTest {

    private static final Map<String, String> TEXT = Map.of("title", "A title", "content", "Some content.");

    private final long soon = Instant.now().plusSeconds(3600).getEpochSecond();

    @Test
    void aBadTokenIs401OnEveryKindOfRouteAndStoresNothing() throws JOSEException {
        long blog = site.newBlog();
        String good = "{\"sub\":\"7\",\"exp\":" + soon + "}";
        List<String> tokens = new ArrayList<>(List.of(
                "nonsense",
                "a.b.c",
                Base64URL.encode("null") + "." + Base64URL.encode(good) + ".AAAA",
                Base64URL.encode("{\"alg\":\"none\"}") + "." + Base64URL.encode(good) + ".",
                sign(good, UUID.randomUUID().toString()),
                sign(good) + "A",
                sign("[]"),
                sign("{\"sub\":\"7\"}"),
                sign("{\"sub\":\"7\",\"exp\":\"soon\"}"),
                sign("{\"sub\":\"7\",\"exp\":" + (soon - 3601) + "}"),
                sign("{\"sub\":\"7\",\"exp\":" + soon + ",\"nbf\":" + (soon - 600) + "}"),
                sign("{\"exp\":" + soon + "}")));
        for (String subject : List.of("\"0\"", "\"-5\"", "7.9", "\"abc\"", "\"9223372036854775808\"", "[\"7\"]")) {
            tokens.add(sign(good.replace("\"7\"", subject)));
        }

        for (String token : tokens) {
            Client caller = site.anonymous().withToken(token);
            caller.thumb(blog).expectProblem(401, "invalid_token");
            caller.get("/api/thumbs?blogIds=" + blog).expectProblem(401, "invalid_token");
            caller.get("/api/thumbs/stream?blogIds=" + blog).expectProblem(401, "invalid_token");
            caller.get("/api/blogs").expectProblem(401, "invalid_token");
            caller.get("/api/admin/sync").expectProblem(401, "invalid_token");
        }

        site.awaitSynced();
        assertThat(site.rows(blog)).isZero();
        site.anonymous().withToken(sign(good)).thumb(blog).expect(200);
    }

    @Test
    void aThumbNeedsABearerToken() {
        Reply refusal = site.anonymous().thumb(1).expectProblem(401, "sign_in_required");

        assertThat(refusal.header("WWW-Authenticate")).isEqualTo("Bearer");
        site.anonymous().withHeader("Authorization", "Basic YTpi").thumb(1).expectProblem(401, "invalid_token");
    }

    @Test
    void adminRoutesNeedTheAdminRole() throws JOSEException {
        Client editor =
                site.anonymous().withToken(sign("{\"sub\":\"7\",\"roles\":[\"administrator\"],\"exp\":" + soon + "}"));

        for (String path : List.of("/api/admin/sync", "/api/admin/sync/set-aside", "/api/admin/changes")) {
            site.anonymous().get(path).expectProblem(401);
            editor.get(path).expectProblem(403, "admin_required");
            site.admin().get(path).expect(200);
        }
    }

    @Test
    void theGatewaysOwnHeadersMeanNothingFromAClient() {
        Client author = site.newUser();
        long blog = author.postBlog();
        Client other = site.newUser();

        posingAs(author, site.anonymous()).post("/api/blogs", TEXT).expectProblem(401);
        posingAs(author, site.anonymous()).thumb(blog).expectProblem(401);
        posingAs(author, other).delete("/api/blogs/" + blog).expectProblem(403);
        assertThat(posingAs(author, other).post("/api/blogs", TEXT).expect(201).id("authorId"))
                .isEqualTo(other.id());
    }

    @Test
    void aBlockedUserCanAddNothingAndAnErasedOneIsRefused() {
        long blog = site.newBlog();
        Client user = site.newUser();
        String path = "/api/admin/users/" + user.id();

        site.admin().put(path + "/block").expect(204);
        await().untilAsserted(() -> user.thumb(blog).expectProblem(403, "blocked"));
        user.post("/api/blogs", TEXT).expectProblem(403, "blocked");
        user.get("/api/thumbs?blogIds=" + blog).expect(200);

        site.admin().delete(path + "/block").expect(204);
        await().untilAsserted(() -> user.thumb(blog).expect(200));

        site.admin().delete(path).expect(202);
        await().untilAsserted(() -> user.get("/api/thumbs?blogIds=" + blog).expectProblem(401, "user_erased"));
        user.thumb(blog).expectProblem(401, "user_erased");
    }

    @Test
    void aBlockedUserMayTakeBackWhatTheyDid() {
        Client user = site.newUser();
        long own = user.postBlog();
        long others = site.newBlog();
        user.thumb(others).expect(200);
        block(user, others);

        user.unthumb(others).expect(200);
        user.put("/api/blogs/" + own, TEXT).expectProblem(403, "blocked");
        user.delete("/api/blogs/" + others).expectProblem(403, "not_author");
        user.delete("/api/blogs/" + own).expect(204);
        user.delete("/api/users/me").expect(202);

        site.awaitSynced();
        assertThat(site.rows(others)).isZero();
    }

    @Test
    void aBlockedAdminCanRemoveNothingOfAnothers() throws JOSEException {
        long id = Site.freshId();
        Client admin =
                site.anonymous().as(id, sign("{\"sub\":\"" + id + "\",\"roles\":[\"admin\"],\"exp\":" + soon + "}"));
        long blog = site.newBlog();
        block(admin, blog);

        admin.delete("/api/blogs/" + blog).expectProblem(403, "blocked");
        admin.delete("/api/admin/users/" + id + "/block").expectProblem(403, "blocked");
    }

    @Test
    void aRefusalNamesTheClaimThatFailed() throws JOSEException {
        Map<String, String> claims = Map.of(
                "exp", "{\"sub\":\"7\",\"iat\":" + (soon - 3600) + ",\"exp\":" + (soon - 3700) + "}",
                "nbf", "{\"sub\":\"7\",\"exp\":" + soon + ",\"nbf\":" + (soon - 600) + "}",
                "sub", "{\"sub\":\"ada\",\"exp\":" + soon + "}");

        for (Map.Entry<String, String> bad : claims.entrySet()) {
            Reply refusal = site.anonymous().withToken(sign(bad.getValue())).get("/api/blogs");
            assertThat(refusal.expectProblem(401, "invalid_token").body()).contains(bad.getKey() + " claim");
        }
    }

    @Test
    void guessesAtAnOldPasswordAreLimitedLikeSignIns() {
        Reply session = site.admin()
                .post("/api/users", Map.of("username", "u" + Site.freshId(), "password", "correct horse"))
                .expect(201);
        Client thief = site.anonymous().withToken(session.json().get("token").asString());
        Map<String, String> guess = Map.of("password", "wrong horse", "newPassword", "stolen horse");

        try (Site.Change ignored = limits("\"signInsPerMinute\": 2")) {
            // Five guesses are more than two minutes' worth, in case a new minute begins among them.
            assertThat(IntStream.range(0, 5)
                            .map(i -> thief.put("/api/users/me/password", guess).status()))
                    .isSubsetOf(403, 429)
                    .contains(429);
        }
    }

    private void block(Client user, long blog) {
        site.admin().put("/api/admin/users/" + user.id() + "/block").expect(204);
        await().untilAsserted(() -> user.thumb(blog).expectProblem(403, "blocked"));
    }

    private Client posingAs(Client victim, Client caller) {
        return caller.withHeader(Internal.USER_HEADER, Long.toString(victim.id()))
                .withHeader(Internal.ADMIN_HEADER, "true")
                .withHeader(Internal.SECRET_HEADER, site.platform().secret(Secret.SERVICE));
    }

    private String sign(String claims) throws JOSEException {
        return sign(claims, site.platform().secret(Secret.JWT));
    }

    private static String sign(String claims, String secret) throws JOSEException {
        JWSObject token = new JWSObject(new JWSHeader(JWSAlgorithm.HS256), new Payload(claims));
        token.sign(new MACSigner(secret));
        return token.serialize();
    }
}
