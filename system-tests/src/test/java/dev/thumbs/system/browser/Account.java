package dev.thumbs.system.browser;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import java.util.Map;
import org.openqa.selenium.Keys;

/** A user with a built-in account, who can sign in on the page. */
record Account(String username, Client client) {

    static final String PASSWORD = "correct horse";

    static Account signUp(Site site) {
        String username = "u" + Site.freshId();
        Reply session = site.anonymous()
                .post("/api/users", Map.of("username", username, "password", PASSWORD))
                .expect(201);
        return new Account(
                username,
                site.anonymous()
                        .as(session.id("userId"), session.json().get("token").asString()));
    }

    /** Fills in the sign-in dialog, which is open or about to be. */
    void signInAtThePrompt(Browser browser) {
        browser.type("username", username);
        browser.type("password", PASSWORD + Keys.ENTER);
        browser.find("#account a[href='#/users/" + client.id() + "']");
    }

    /** Makes the token as useless as an expired one. */
    void endSession() {
        client.delete("/api/sessions").expect(204);
        expectSessionEnded();
    }

    void expectSessionEnded() {
        Site.await().until(() -> client.get("/api/users/me").status() == 401);
    }
}
