package dev.thumbs.system.accounts;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.util.Map;

/** What the accounts' tests share. They sign up and in through an admin, whom the sign-in limit spares. */
abstract class AccountTest extends SystemTest {

    static final String PASSWORD = "correct horse";

    /** Makes a name one that no other test has. */
    final String suffix = Long.toString(Site.freshId());

    Reply signUp(String username) {
        return site.admin().post("/api/users", credentials(username, PASSWORD));
    }

    Reply signIn(String username, String password) {
        return site.admin().post("/api/sessions", credentials(username, password));
    }

    static Map<String, String> credentials(String username, String password) {
        return Map.of("username", username, "password", password);
    }

    Client holderOf(Reply session) {
        return site.anonymous()
                .as(session.id("userId"), session.json().required("token").asString());
    }

    static void expectSignedIn(Client user) {
        user.get("/api/users/me").expect(200);
    }

    static void expectSignedOut(Client user) {
        await().untilAsserted(() -> user.get("/api/users/me").expectProblem(401, "invalid_token"));
        user.thumb(1).expectProblem(401, "invalid_token");
    }
}
