package dev.thumbs.system.browser;

import static dev.thumbs.system.browser.EditorTest.postsOf;
import static dev.thumbs.system.browser.EditorTest.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Site;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The page belongs to whoever is signed in, and to nobody before or after them. */
class AccountPageTest extends BrowserTest {

    private final Account ada = Account.signUp(site);

    @Test
    void signingOutEndsTheTokenAndLeavesNoDraftForTheNextUser() {
        openAs(ada.client(), "/write");
        write("Private", "For my eyes");
        Network.Fault firstTry = browser.network().failOnce("DELETE", "/api/sessions");

        browser.click("Sign out");
        browser.click("Discard and sign out");
        browser.expectValue("content", "");
        firstTry.expectHappened();
        ada.expectSessionEnded();

        browser.click("Sign in");
        Account.signUp(site).signInAtThePrompt(browser);
        browser.expectValue("content", "");
        assertThat(browser.driver().executeScript("return JSON.stringify([localStorage, sessionStorage])"))
                .asString()
                .doesNotContain("For my eyes", ada.client().token());
    }

    @Test
    void aDraftWaitsForItsAuthorWhenSomeoneElseAnswersThePrompt() {
        Account bob = Account.signUp(site);
        openAs(ada.client(), "/write");
        write("Mine", "By Ada");
        ada.endSession();

        browser.click("Publish");
        bob.signInAtThePrompt(browser);
        browser.expectValue("content", "");
        browser.click("Sign out");
        browser.click("Sign in");
        ada.signInAtThePrompt(browser);
        browser.expectValue("content", "By Ada");
        browser.click("Publish");

        browser.expectText(".prose p", "By Ada");
        assertThat(postsOf(ada.client())).containsExactly("By Ada");
        assertThat(postsOf(bob.client())).isEmpty();
    }

    @Test
    void signingOutInAnotherTabClearsThisOne() {
        openAs(ada.client(), "/write");
        write("Private", "For my eyes");

        browser.inAnotherTab(site.url(), () -> {
            browser.click("Sign out");
            browser.click("Discard and sign out");
            browser.expectText("#account", "Sign in");
        });

        browser.expectText("#account", "Sign in");
        browser.expectValue("content", "");
    }

    @Test
    void aThumbWhoseTokenHadExpiredIsGivenAfterTheSignIn() {
        long blog = site.newBlog();
        openAs(ada.client(), "/blogs/" + blog);
        browser.thumb(blog).expect(false, 0);
        ada.endSession();

        browser.click(browser.thumb(blog).part("button"));
        ada.signInAtThePrompt(browser);

        browser.thumb(blog).expect(true, 1);
        await().until(() -> site.rows(blog) == 1);
        assertThat(browser.keyboard().focused().getTagName()).isEqualTo("thumb-button");
    }

    @Test
    void oneUsersClickDoesNotTakeBackTheThumbOfAnotherWhoAnswersThePrompt() {
        Account bob = Account.signUp(site);
        long blog = site.newBlog();
        ada.client().thumb(blog).expect(200);
        bob.client().thumb(blog).expect(200);
        openAs(ada.client(), "/blogs/" + blog);
        browser.thumb(blog).expect(true, 2);
        ada.endSession();

        browser.click(browser.thumb(blog).part("button"));
        bob.signInAtThePrompt(browser);

        browser.find(".chips a[href='#/users/" + bob.client().id() + "']");
        browser.thumb(blog).expect(true, 2);
        assertThat(bob.client().state(blog).get("thumbed").asBoolean()).isTrue();
    }

    @Test
    void aSignUpWhoseAnswerWasLostCanBeRepeated() {
        String username = "u" + Site.freshId();
        browser.open(site.url() + "/#/my-thumbs");
        browser.network().loseAnswerOnce("POST", "/api/users");
        browser.click("Sign in");
        browser.click("Create account");
        browser.type("username", username);
        browser.type("password", Account.PASSWORD + Keys.ENTER);
        browser.expectText("dialog .error", UNREACHABLE);

        browser.click("Create account");

        browser.expectText(".notice p", "Posts that you give a thumb are kept here.");
    }

    @Test
    void aProfileShowsItsUsersPostsAndTotal() {
        long first = ada.client().postBlog("Her first", "Text");
        long second = ada.client().postBlog("Her second", "Text");
        site.newUser().thumb(first).expect(200);
        site.newUser().thumb(second).expect(200);
        await().until(() -> site.rows(first) + site.rows(second) == 2);
        browser.open(site.url() + "/#/blogs/" + first);
        browser.network().failOnce("GET", "/api/users/\\d+");

        browser.click(browser.find(".byline a"));
        browser.click("Try again");

        browser.expectText("h1", ada.username());
        browser.expectText(".heading p", "2 thumbs received");
        assertThat(browser.all(".card h2")).extracting(WebElement::getText).containsExactly("Her second", "Her first");
        assertThat(browser.all("a[href='#/settings']")).isEmpty();
    }

    @Test
    void aPasswordIsChangedEvenIfTheAnswerIsLost() {
        browser.open(site.url() + "/#/my-thumbs");
        browser.click("Sign in");
        ada.signInAtThePrompt(browser);
        browser.click(browser.find("#account a"));
        browser.click("Account settings");
        browser.type("current", "not my password");
        browser.type("password", "battery staple" + Keys.ENTER);
        browser.expectText("form .error", "That isn’t your current password.");

        browser.network().loseAnswerOnce("PUT", "/api/users/me/password");
        browser.type("current", Account.PASSWORD + Keys.ENTER);

        browser.expectText("#toast", "Password changed.");
        ada.expectSessionEnded();
        site.anonymous()
                .post("/api/sessions", Map.of("username", ada.username(), "password", "battery staple"))
                .expect(200);
        browser.click("My thumbs");
        browser.expectText(".notice p", "Posts that you give a thumb are kept here.");
    }

    @Test
    void anErasureThatSucceedsSaysSoAndSignsOut() {
        openAs(ada.client(), "/settings");
        browser.click("Erase account");
        browser.click("Erase for good");

        browser.expectText("#toast", "Your account has been erased.");
        browser.expectText("#account", "Sign in");
        ada.expectSessionEnded();
    }

    @Test
    void aUserErasesTheirAccountAndIsNotToldThatThePasswordIsWrong() {
        openAs(ada.client(), "/settings");
        browser.network().loseAnswerOnce("DELETE", "/api/users/me");
        browser.click("Erase account");
        browser.click("Erase for good");
        browser.expectText("dialog .error", UNREACHABLE);
        ada.expectSessionEnded();

        browser.click("Erase for good");
        browser.expectText("#toast", "Your account has been erased.");
        browser.click("Sign in");
        browser.type("username", ada.username());
        browser.type("password", Account.PASSWORD + Keys.ENTER);
        browser.expectText(
                "dialog .error", "No account has that username and password. An erased account can’t sign in.");

        openAs(ada.client(), "/my-thumbs");
        browser.expectText("#toast", "This account has been erased.");
    }
}
