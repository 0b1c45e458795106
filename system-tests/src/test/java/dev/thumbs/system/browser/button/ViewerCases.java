package dev.thumbs.system.browser.button;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.browser.ThumbButton;
import dev.thumbs.system.harness.Client;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The buttons belong to whoever is signed in to the host now. */
abstract class ViewerCases extends HostPage {

    private final Client next = site.newUser();
    private final AtomicReference<String> signedIn = new AtomicReference<>(user.token());

    ViewerCases(Stage stage) {
        super(stage);
    }

    @Test
    void aTokenInThePageIsAllThatASiteNeeds() {
        openSignedIn(tag(post) + tag(post));
        button.expect(false, 0);

        button.click();

        new ThumbButton(browser, "p:last-of-type thumb-button").expect(true, 1);
        awaitStored(user, true);
        next.thumb(post).expect(200);
        button.expect(true, 2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void backAfterSigningInAsSomeoneElse(boolean tokenIsInThePage) {
        user.thumb(post).expect(200);
        if (tokenIsInThePage) {
            open(signedIn::get, tag(post), "");
        } else {
            openWithEndpoint(signedIn::get, TOKEN_SOURCE);
        }
        button.expect(true, 1);

        stage.host.serve("/login", () -> "<!doctype html><title>Sign in</title>");
        browser.driver().get(stage.hostUrl + "/login");
        signedIn.set(next.token());
        browser.driver().navigate().back();

        expectTheNextViewers();
        if (stage.engine == Stage.Engine.CHROMIUM) { // Firefox caches no page that was left with a request under way.
            assertThat(run("return window.wasRestored")).isEqualTo(true);
        }
    }

    @Test
    void aReplacedOrRemovedTag() {
        user.thumb(post).expect(200);
        openSignedIn(tag(post));
        button.expect(true, 1);

        run("document.querySelector('[name=thumbs-token]').content = arguments[0]", next.token());
        expectTheNextViewers();

        run("document.querySelector('[name=thumbs-token]').remove()");
        button.expect(false, 2);
    }

    @Test
    void aSignInInAnotherWindow() {
        user.thumb(post).expect(200);
        openWithEndpoint(signedIn::get, TOKEN_SOURCE);
        button.expect(true, 1);

        signedIn.set(next.token());
        run("dispatchEvent(new Event('focus'))");

        expectTheNextViewers();
    }

    @Test
    void aRenewedTokenThatNamesAnotherUserDoesNotTakeOverTheClick() {
        openWithEndpoint(signedIn::get, TOKEN_SOURCE);
        button.expect(false, 0);
        awaitFirstRead();
        link.expire(user.token());
        signedIn.set(next.token());

        button.click();

        button.expectSaid("You’re signed in as someone else now. Try again.");
        button.expect(false, 0);
        assertThat(hasThumbed(next)).isFalse();
        button.click();
        awaitStored(next, true);
    }

    @Test
    void aRefusedTokenIsRenewedFromTheSite() {
        AtomicInteger issued = new AtomicInteger();
        user.thumb(post).expect(200);
        openWithEndpoint(() -> issued.incrementAndGet() == 1 ? "no.longer.valid" : user.token(), TOKEN_SOURCE);
        button.expect(true, 1);

        button.click();

        awaitStored(user, false);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                TOKEN_SOURCE,
                "thumbs.setTokenSource(() => fetch('/thumbs-token').then((each) => each.ok ? each.text() : null));"
            })
    void oneFailureOfTheTokenEndpointSignsNoOneOut(String source) {
        AtomicInteger asked = new AtomicInteger();
        user.thumb(post).expect(200);
        openWithEndpoint(
                () -> {
                    if (asked.incrementAndGet() == 1) {
                        throw new OtherSite.Status(502);
                    }
                    return user.token();
                },
                source);

        button.expect(true, 1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Promise.reject(new Error('502'))", "new Promise(() => {})", "'not.valid.' + Math.random()"})
    void countsAreShownAndLiveWhateverIsWrongWithTheToken(String token) {
        user.thumb(post).expect(200);
        open(() -> null, tag(post), "thumbs.setTokenSource(() => " + token + ");");
        button.expect(false, 1);

        next.thumb(post).expect(200);

        button.expect(false, 2);
    }

    private void expectTheNextViewers() {
        button.expect(false, 1);
        button.click();
        awaitStored(next, true);
        button.expect(true, 2);
        assertThat(hasThumbed(user)).isTrue();
    }
}
