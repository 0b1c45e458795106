package dev.thumbs.system.browser.button;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.WindowType;

/** A click that was shown is stored, or visibly taken back. */
abstract class ClickCases extends HostPage {

    ClickCases(Stage stage) {
        super(stage);
    }

    @Test
    void rapidClicksSendOneRequestAtATimeAndTheLastWins() {
        openAndRead();
        button.watch();
        Link.Mishap first = link.holdAnswer(Link.WRITE);

        for (int click = 0; click < 4; click++) {
            button.click();
        }
        first.await();
        assertThat(link.answers(Link.WRITE)).hasSize(1);
        first.release();

        awaitStored(user, false);
        assertThat(button.history()).containsExactly("false 0", "true 1", "false 0", "true 1", "false 0");
        await().until(() -> link.answers(Link.WRITE).size() == 2);
    }

    @Test
    void closingTheTabWithinTheRoundTripLosesNothing() {
        browser.driver().switchTo().newWindow(WindowType.TAB);
        openAndRead();
        Link.Mishap preflight = link.holdAnswer(Link.WRITE_PREFLIGHT);
        button.click();
        button.expect(true, 1);
        preflight.await();

        browser.driver().close();
        preflight.release();

        awaitStored(user, true);
    }

    @Test
    void closingTheTabSendsTheClickThatWaitedForItsTurn() {
        browser.driver().switchTo().newWindow(WindowType.TAB);
        openAndRead();
        Link.Mishap first = link.holdAnswer(Link.WRITE);
        button.click();
        first.await();
        button.click();
        button.expect(false, 0);
        assertThat(hasThumbed(user)).isTrue();

        browser.driver().close();

        awaitStored(user, false);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aClickWithAnExpiredTokenWaitsForThatUserToSignIn(boolean sameUser) {
        AtomicReference<String> token = new AtomicReference<>(user.token());
        stage.host.serve("/login", () -> "<!doctype html><title>Sign in</title>");
        open(token::get, tag(post), "document.addEventListener('thumb-sign-in', () => location.assign('/login'));");
        button.expect(false, 0);
        awaitFirstRead();
        link.expire(user.token());

        button.click();
        await().until(() -> browser.driver().getCurrentUrl().endsWith("/login"));
        // Coming back with the same token leads to no second prompt.
        browser.driver().get(stage.hostUrl + path);
        awaitFirstRead();
        await().during(Duration.ofSeconds(1))
                .until(() -> browser.driver().getCurrentUrl().endsWith(path));
        Client signedIn = sameUser ? user : site.newUser();
        token.set(signedIn.token());
        browser.driver().get(stage.hostUrl + "/login");
        link.reset();
        browser.driver().get(stage.hostUrl + path);

        if (sameUser) {
            awaitStored(user, true);
            button.expect(true, 1);
        } else {
            button.expect(false, 0);
            await().until(() -> !link.answers(Link.STREAM).isEmpty());
            assertThat(link.answers(Link.WRITE)).isEmpty();
        }
    }

    @Test
    void aHostRepeatsAVisitorsClickAfterItsOwnPromptEvenIfItRedrewThePage() {
        open(() -> null, tag(post), "document.addEventListener('thumb-sign-in', (event) => window.asked = event);");
        button.expect(false, 0);
        button.click();
        await().until(() -> (Boolean) run("return 'asked' in window"));

        run("""
                const token = arguments[0];
                const old = document.querySelector("thumb-button");
                old.replaceWith(old.cloneNode());
                window.thumbs.setTokenSource(() => token);
                window.asked.detail.retry();
                """, user.token());

        awaitStored(user, true);
        button.expect(true, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {Link.WRITE, Link.WRITE_PREFLIGHT})
    void aFailedWriteRollsBackAndTheNextClickWorks(String request) {
        openAndRead();
        button.watch();
        link.failOnce(request);

        button.click();

        button.expectSaid("That may not have been saved. Try again in a moment.");
        assertThat(button.history()).startsWith("false 0", "true 1");
        button.expect(false, 0);
        button.click();
        awaitStored(user, true);
    }

    private void openAndRead() {
        openSignedIn(tag(post));
        button.expect(false, 0);
        awaitFirstRead();
    }
}
