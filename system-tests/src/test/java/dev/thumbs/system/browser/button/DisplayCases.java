package dev.thumbs.system.browser.button;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** What the button says, and how it sits in a host's layout. */
abstract class DisplayCases extends HostPage {

    /** The browser's own hit test knows about clipping and covering, and finds nothing outside the window. */
    private static final String HIDDEN_CORNERS = """
            const message = arguments[0];
            message.style.pointerEvents = "auto";
            const { left, right, top, bottom } = message.getBoundingClientRect();
            return [[left + 4, top + 4], [right - 4, top + 4], [left + 4, bottom - 4], [right - 4, bottom - 4]]
              .filter(([x, y]) => message.getRootNode().elementFromPoint(x, y) !== message)
              .map(String);
            """;

    DisplayCases(Stage stage) {
        super(stage);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "top: 0; left: 0",
                "bottom: 0; right: 0",
                "top: 40%; left: 40%; overflow: hidden; transform: scale(1); white-space: nowrap"
            })
    void aMessageIsNeverCutOff(String place) {
        style("p { position: fixed; margin: 0; " + place + " }");
        open(() -> null, tag(post), "");
        button.expect(false, 0);

        button.click();

        button.expectSaid("Sign in to give a thumb.");
        assertThat(run(HIDDEN_CORNERS, button.part("message"))).asString().isEqualTo("[]");
    }

    @Test
    void inALinkedCardNeitherMouseNorKeysFollowTheLink() {
        open(
                user::token,
                "<a href=/article>An article " + tag(post) + "</a>",
                "document.querySelector('main').addEventListener('click', () => location.assign('/card'));");
        button.expect(false, 0);

        button.part("button").click();
        awaitStored(user, true);
        browser.keyboard().tabTo(button.part("button"));
        browser.keyboard().press(Keys.ENTER);
        awaitStored(user, false);
        browser.keyboard().press(Keys.SPACE);
        awaitStored(user, true);

        assertThat(browser.driver().getCurrentUrl()).endsWith(path);
    }

    @Test
    void refusalsAreExplainedInPeoplesWords() {
        long deleted = registerPosts(1).get(0);
        openSignedIn(tag(post) + tag(deleted));
        browser.thumb(deleted).expect(false, 0);

        site.admin().delete("/api/blogs/" + deleted).expect(204);
        await().until(() -> user.unthumb(deleted).status() == 404);
        browser.thumb(deleted).click();
        browser.thumb(deleted).expectSaid("This post is no longer available.");

        site.admin().put("/api/admin/users/" + user.id() + "/block").expect(204);
        await().until(() -> user.thumb(deleted).status() == 403);
        button.click();
        button.expectSaid("Your account can’t give thumbs.");
        button.expect(false, 0);
    }

    @Test
    void itSpeaksThePagesLanguageOrElseTheBrowsers() {
        open(() -> null, "<div lang=zh-CN>" + tag(post) + "</div>", """
                Object.defineProperty(navigator, "languages", { get: () => window.languages ?? ["en"] });
                """);
        expectName("点赞 0");
        button.click();
        button.expectSaid("请先登录再点赞。");

        run("window.languages = ['fr', 'zh-CN']; document.querySelector('div').lang = 'en-GB'");
        expectName("Thumb 0");

        run("document.querySelectorAll('[lang]').forEach((each) => each.removeAttribute('lang'))");
        expectName("点赞 0");
    }

    @Test
    void aHostReplacesTextsWhichStayText() {
        open(() -> null, tag(post), "thumbs.setTexts({ label: 'Gefällt mir', signIn: '<b>Bitte</b> anmelden.' });");
        expectName("Gefällt mir 0");

        button.click();

        button.expectSaid("<b>Bitte</b> anmelden.");
        assertThat(run("try { window.thumbs.setTexts({ signin: '' }) } catch (error) { return error.message }"))
                .asString()
                .contains("\"signin\" is not one of");
    }

    @Test
    void axeFindsNothingSeriousInAnyState() {
        long unknown = post + 1_000_000_000L;
        user.thumb(post).expect(200);
        openSignedIn(tag(post) + tag(unknown));
        button.expect(true, 1);
        browser.thumb(unknown).click();
        browser.thumb(unknown).expectSaid("This post is no longer available.");

        browser.expectAccessible();

        assertThat(run("return innerWidth")).isEqualTo(stage.conditions == Stage.Conditions.HARD ? 320L : 1280L);
    }

    private void expectName(String name) {
        button.expect(false, 0);
        await().untilAsserted(() ->
                assertThat(button.part("button").getDomAttribute("aria-label")).isEqualTo(name));
    }
}
