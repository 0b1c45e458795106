package dev.thumbs.system.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.MACSigner;
import dev.thumbs.common.api.Internal;
import dev.thumbs.deploy.platform.Secret;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SessionsTest extends AccountTest {

    private static final String NEW_PASSWORD = "battery staple";

    private final String name = "ada" + suffix;
    private final long now = Instant.now().getEpochSecond();

    @Test
    void signingOutEndsThatTokenAndNoOther() {
        signUp(name).expect(201);
        List<Client> sessions = IntStream.range(0, 3)
                .parallel()
                .mapToObj(i -> holderOf(signIn(name, PASSWORD).expect(200)))
                .toList();
        Client leaving = sessions.get(0);
        expectSignedIn(leaving);

        leaving.delete("/api/sessions").expect(204);

        expectSignedOut(leaving);
        expectSignedOut(leaving.withHeader("Authorization", "bearer  " + leaving.token()));
        sessions.stream().skip(1).forEach(AccountTest::expectSignedIn);
        site.anonymous().delete("/api/sessions").expectProblem(401, "sign_in_required");
    }

    @Test
    void aSignOutThroughAnotherGatewayReachesThisOne() {
        Client user = holderOf(signUp(name).expect(201));
        expectSignedIn(user);

        site.internal(site.platform().member("blog-service"))
                .withHeader(Internal.USER_HEADER, Long.toString(user.id()))
                .withToken(user.token())
                .delete("/api/sessions")
                .expect(204);

        expectSignedOut(user);
    }

    @Test
    void aNewPasswordEndsEveryEarlierToken() throws JOSEException {
        Client first = holderOf(signUp(name).expect(201));
        Client second = holderOf(signIn(name, PASSWORD).expect(200));
        Client ofTheFirstRelease = signedBySecret(first.id(), Map.of());
        Client ofTheSite = signedBySecret(first.id(), Map.of("iat", now));
        List<Client> earlier = List.of(first, second, ofTheFirstRelease, ofTheSite);
        earlier.forEach(AccountTest::expectSignedIn);

        Client renewed = holderOf(changePassword(first, PASSWORD, NEW_PASSWORD).expect(200));

        earlier.forEach(AccountTest::expectSignedOut);
        expectSignedIn(renewed);
        expectSignedIn(signedBySecret(first.id(), Map.of("iat", Instant.now().getEpochSecond() + 1)));
        signIn(name, PASSWORD).expectProblem(401, "wrong_credentials");
        expectSignedIn(holderOf(signIn(name, NEW_PASSWORD).expect(200)));
    }

    @Test
    void aPasswordThatWasChangedWhileTheClockWasAheadCanBeUsedAndChangedAgain() {
        long id = signUp(name).expect(201).id("userId");
        changePassword(holderOf(signIn(name, PASSWORD)), PASSWORD, NEW_PASSWORD).expect(200);
        site.sql()
                .sql("UPDATE restriction SET token_generation = token_generation + 30 * 86400 WHERE user_id = ?")
                .param(id)
                .update();
        Client before = holderOf(signIn(name, NEW_PASSWORD).expect(200));

        Client after = holderOf(changePassword(before, NEW_PASSWORD, PASSWORD).expect(200));

        expectSignedOut(before);
        expectSignedIn(after);
    }

    @Test
    void aRefusedChangeEndsNothing() {
        Client user = holderOf(signUp(name).expect(201));

        changePassword(user, "wrong horse", NEW_PASSWORD).expectProblem(403, "wrong_password");
        changePassword(user, PASSWORD, "short").expectProblem(400, "invalid_password");
        changePassword(site.newUser(), PASSWORD, NEW_PASSWORD).expectProblem(403, "no_account");

        expectSignedIn(user);
        signIn(name, PASSWORD).expect(200);
    }

    @Test
    void aBlockedUserMayChangeTheirPasswordAndSignOutAndStaysBlocked() {
        Client user = holderOf(signUp(name).expect(201));
        site.admin().put("/api/admin/users/" + user.id() + "/block").expect(204);
        await().untilAsserted(() -> user.thumb(1).expectProblem(403, "blocked"));

        Client renewed = holderOf(changePassword(user, PASSWORD, NEW_PASSWORD).expect(200));

        expectSignedOut(user);
        renewed.thumb(1).expectProblem(403, "blocked");
        site.admin().delete("/api/admin/users/" + user.id() + "/block").expect(204);
        await().untilAsserted(() -> renewed.thumb(Site.freshId()).expectProblem(404));
        expectSignedOut(user);
    }

    @Test
    void onlySoManyEndedTokensAreKeptForOneUser() throws JOSEException {
        Client account = holderOf(signUp(name).expect(201));
        Client visitor = site.newUser();
        for (Client user : List.of(account, visitor)) {
            for (int i = 0; i < 100; i++) {
                Client session = signedBySecret(user.id(), Map.of("jti", "session " + i));
                await().until(() -> session.delete("/api/sessions").status() == 204);
            }
        }
        Client elsewhere = holderOf(signIn(name, PASSWORD).expect(200));

        await().untilAsserted(() -> account.delete("/api/sessions").expect(204));
        await().untilAsserted(() -> visitor.delete("/api/sessions").expectProblem(429, "too_many_sign_outs"));

        expectSignedOut(account);
        expectSignedOut(elsewhere);
        expectSignedIn(holderOf(signIn(name, PASSWORD).expect(200)));
        assertThat(site.sql()
                        .sql("SELECT COUNT(*) FROM ended_token WHERE user_id IN (?, ?)")
                        .params(account.id(), visitor.id())
                        .query(Long.class)
                        .single())
                .isEqualTo(200);
    }

    @Test
    void anErasedUserIsNotToldThatTheirPasswordIsWrong() {
        Client user = holderOf(signUp(name).expect(201));

        user.delete("/api/users/me").expect(202);

        await().untilAsserted(() -> user.get("/api/users/me").expectProblem(401, "user_erased"));
        Reply refusal = signIn(name, PASSWORD).expectProblem(401, "wrong_credentials");
        assertThat(refusal.json().get("detail").asString()).contains("erased").doesNotContain("wrong");
    }

    @Test
    void aSignUpWhoseAnswerWasLostCanBeRepeatedByItsOwnerAlone() {
        Client form =
                site.admin().withHeader("Idempotency-Key", UUID.randomUUID().toString());
        long id =
                form.post("/api/users", credentials(name, PASSWORD)).expect(201).id("userId");

        Client repeat =
                holderOf(form.post("/api/users", credentials(name, PASSWORD)).expect(201));

        assertThat(repeat.get("/api/users/me").expect(200).id("id")).isEqualTo(id);
        form.post("/api/users", credentials(name, NEW_PASSWORD)).expectProblem(422, "idempotency_key_reused");
        form.post("/api/users", credentials("bob" + suffix, PASSWORD)).expectProblem(422, "idempotency_key_reused");
        signUp(name).expectProblem(409, "username_taken");
    }

    private static Reply changePassword(Client user, String password, String newPassword) {
        Map<String, String> change = Map.of("password", password, "newPassword", newPassword);
        return await().until(() -> user.put("/api/users/me/password", change), reply -> reply.status() != 429);
    }

    private Client signedBySecret(long userId, Map<String, Object> more) throws JOSEException {
        Map<String, Object> claims = new HashMap<>(more);
        claims.putAll(Map.of("sub", Long.toString(userId), "exp", now + 86_400));
        JWSObject token = new JWSObject(new JWSHeader(JWSAlgorithm.HS256), new Payload(claims));
        token.sign(new MACSigner(site.platform().secret(Secret.JWT)));
        return site.anonymous().as(userId, token.serialize());
    }
}
