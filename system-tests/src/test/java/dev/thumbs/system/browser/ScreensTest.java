package dev.thumbs.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every screen fits its window, is in the browser's language, and has nothing that axe-core finds serious. */
class ScreensTest extends BrowserTest {

    /** The page's own words: all text and labels but names, and what users wrote, which always has a direction. */
    private static final String OWN_WORDS = """
            const page = document.body.cloneNode(true);
            for (const written of page.querySelectorAll("[dir]:not(.heading h1), .profile h1, .name, .avatar, .brand")) {
              written.remove();
            }
            const labels = [...page.querySelectorAll("[aria-label]")].map((element) => element.ariaLabel);
            return [page.textContent, ...labels].join(" ");
            """;

    private String language;

    @ParameterizedTest
    @CsvSource({"PHONE, 'fr,zh-TW,en', zh-CN, light", "DESKTOP, 'fr,en-GB,zh', en, dark"})
    void everyScreen(Screen screen, String browserLanguages, String pageLanguage, String colours) {
        Client author = site.newUser();
        long blog = author.postBlog("W".repeat(200), "https://example.com/" + "x".repeat(300));
        author.thumb(blog).expect(200);
        site.newUser().thumb(blog).expect(200);
        await().until(() -> site.rows(blog) == 2);
        language = pageLanguage;
        browser.use(screen);
        browser.useLanguage(browserLanguages);
        browser.useColours(colours);

        openAs(author, "/");
        check(".card");
        visit("/trending", ".column");
        visit("/my-thumbs", ".compact");
        visit("/users/" + author.id(), ".profile");
        visit("/blogs/1", ".notice");
        visit("/settings", ".setting");
        checkDialogOf(".setting .danger");
        visit("/blogs/" + blog, ".chips");
        checkDialogOf(".meta button");
        visit("/write", "textarea");
        browser.type("title", "\u200b");
        browser.type("content", "Text");
        browser.click(browser.find("main .primary"));
        check("[aria-invalid]");
        checkDialogOf("main form [type=button]");
        browser.click(browser.find("#account button"));
        check("dialog");
        browser.click(browser.find("dialog .danger"));
        visit("/my-thumbs", ".notice");
        browser.click(browser.find("#account button"));
        check("dialog");
        browser.click(browser.find("dialog .link"));
        check("[autocomplete=new-password]");
    }

    private void visit(String route, String landmark) {
        browser.driver().executeAsyncScript("""
                addEventListener("hashchange", () => arguments[1](), {once: true});
                location.hash = arguments[0];""", route);
        check(landmark);
    }

    private void checkDialogOf(String opener) {
        browser.click(browser.find(opener));
        check("dialog");
        browser.click(browser.find("dialog form [type=button]"));
        browser.expectNone("dialog");
    }

    private void check(String landmark) {
        browser.find(landmark);
        browser.expectAccessible();
        assertThat(browser.find("html").getDomAttribute("lang")).isEqualTo(language);
        String words = ((String) browser.driver().executeScript(OWN_WORDS)).replaceAll("Thumbs|reader", "");
        assertThat(words).doesNotContainPattern(language.equals("en") ? "\\p{IsHan}" : "[a-z]{3}");
    }
}
