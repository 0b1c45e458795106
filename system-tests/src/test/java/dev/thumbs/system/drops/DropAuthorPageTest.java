package dev.thumbs.system.drops;

import static dev.thumbs.system.harness.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.browser.Browser;
import dev.thumbs.system.browser.BrowserTest;
import dev.thumbs.system.browser.Screen;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;
import tools.jackson.databind.JsonNode;

/** A drop as its author runs it. */
class DropAuthorPageTest extends BrowserTest {

    private static final String DROP = "/api/drops/\\d+";

    @Test
    void aDropIsMadeOnceOnAPhoneByKeyboardThoughItsAnswerIsLost() {
        Client author = site.newUser();
        long blog = author.postBlog();
        browser.use(Screen.PHONE);
        browser.useKeyboardOnly();
        openAs(author, "/blogs/" + blog);
        browser.click("Add a drop");
        browser.type("title", "<b>A signed copy</b>");
        browser.keyboard().tabTo(browser.find("[name=limited]"));
        browser.keyboard().press(Keys.SPACE);
        browser.type("instructions", "Booth 4");
        browser.type("hold", "10081");
        browser.click("Create drop");
        browser.expectText("dialog .error", "Give winners from 1 to 10,080 minutes (7 days) to confirm.");
        assertThat(browser.keyboard().focused()).isEqualTo(browser.find("[name=hold]"));
        browser.expectAccessible();

        browser.type("hold", "5");
        browser.network().loseAnswerOnce("POST", "/api/blogs/\\d+/drops");
        browser.click("Create drop");
        browser.expectText("dialog .error", "Can’t reach the server. Check your connection and try again.");
        browser.click("Create drop");

        expectNoDialog();
        browser.expectText(".drop h2", "<b>A signed copy</b>");
        browser.expectText(".collect p", "Booth 4");
        browser.expectAccessible();
        assertThat(author.get("/api/blogs/" + blog + "/drops").items())
                .singleElement()
                .matches(drop -> drop.get("holdSeconds").intValue() == 300)
                .matches(drop -> drop.get("thumbedBefore").isString());
    }

    @Test
    void anAuthorWhoseSessionEndsSignsInOverTheFormAndLosesNothing() {
        String name = "author" + Site.freshId();
        Client author = Sale.open(site, 1, Sale.LONG_HOLD).thumberNamed(name);
        openAs(author, "/blogs/" + author.postBlog());
        browser.click("Add a drop");
        browser.type("title", "A mug");
        author.delete("/api/sessions").expect(204);

        browser.click("Create drop");
        browser.type("username", name);
        browser.type("password", Sale.PASSWORD);
        browser.click("Sign in");

        expectNoDialog();
        browser.expectText(".drop h2", "A mug");
    }

    @Test
    void theFormSpeaksChineseAndClosesOnBack() {
        Sale sale = Sale.open(site, 1, Sale.LONG_HOLD);
        browser.use(Screen.PHONE);
        browser.useLanguage("zh-CN");
        openAs(sale.author(), "/");
        browser.driver().executeScript("location.hash = arguments[0]", sale.route());
        browser.click("添加福利");
        browser.click("创建福利");
        browser.expectText("dialog .error", "请填写奖品名称，最多 200 个字符。");
        browser.expectAccessible();

        browser.driver().navigate().back();

        expectNoDialog();
    }

    @ParameterizedTest
    @EnumSource
    void aDropIsCorrectedAndCalledOffThoughEachAnswerIsLostOnce(Screen screen) {
        Sale sale = Sale.open(site, 5, Sale.LONG_HOLD);
        sale.confirm(sale.holder()).expect(200);
        Client holder = sale.holder();
        JsonNode closesAt = holder.get(sale.path()).json().get("closesAt");
        browser.use(screen);
        if (screen == Screen.DESKTOP) {
            browser.useKeyboardOnly();
        }
        openAs(sale.author(), sale.route());

        browser.click("Edit drop");
        browser.type("stock", "1");
        browser.click("Save drop");
        browser.expectText("dialog .error", "More than that are already held or won. Choose a higher number.");
        browser.type("stock", "3");
        twiceAsTheFirstAnswerIsLost("Save drop", "PATCH");
        browser.expectText(".drop .left", "1 of 3 left");
        assertThat(holder.get(sale.path()).json().get("closesAt")).isEqualTo(closesAt);

        browser.click("Call off");
        browser.expectAccessible();
        twiceAsTheFirstAnswerIsLost("Call it off", "DELETE");
        browser.expectText(".drop [role=timer]", "Called off");
        assertThat(sale.status(holder)).isEqualTo("called_off");
    }

    @Test
    void winnersAreListedByNameAndSavedForASpreadsheet(@TempDir Path downloads) throws IOException {
        Sale sale = Sale.open(site, 5, Sale.LONG_HOLD);
        String name = "获奖者" + Site.freshId();
        Client winner = sale.winnerNamed(name);
        // Sign-up refuses such a name, which the file must not rely on.
        Client formula = sale.winnerNamed("f" + Site.freshId());
        site.sql()
                .sql("UPDATE account SET username = '=1+\"a\",b' WHERE id = ?")
                .param(formula.id())
                .update();
        Client quitter = sale.holder();
        sale.cancel(quitter).expect(204);
        browser.use(Screen.PHONE);
        browser.useKeyboardOnly();
        browser.chromium()
                .executeCdpCommand(
                        "Browser.setDownloadBehavior",
                        Map.of("behavior", "allow", "downloadPath", downloads.toString()));
        browser.network().failOnce("GET", DROP + "/claims");
        openAs(sale.author(), sale.route());

        browser.click("See claims");
        browser.click("Try again");
        browser.expectText(".claims span", name);
        assertThat(browser.all(".claims li")).hasSize(2);
        browser.network().failOnce("GET", DROP + "/claims");
        browser.click("Download CSV");
        Path file = downloads.resolve("drop-" + sale.id() + "-confirmed.csv");
        await().until(() -> Files.exists(file) && Files.size(file) > 0);
        assertThat(Files.readAllLines(file))
                .satisfiesExactly(
                        header -> assertThat(header).isEqualTo("\uFEFFusername,user_id,status,claimed_at"),
                        row -> assertThat(row).startsWith("\"" + name + "\",\"'" + winner.id() + "\",confirmed,20"),
                        row -> assertThat(row).startsWith("\"'=1+\"\"a\"\",b\",\"'" + formula.id() + "\","));

        browser.keyboard().tabTo(browser.find("[name=status]"));
        browser.keyboard().press("Given");
        browser.expectText(".claims span", "User " + quitter.id());
        browser.expectAccessible();
    }

    private static void twiceAsTheFirstAnswerIsLost(String button, String method) {
        browser.network().loseAnswerOnce(method, DROP);
        browser.click(button);
        browser.expectText("dialog .error", "Can’t reach the server. Check your connection and try again.");
        browser.click(button);
        expectNoDialog();
    }

    private static void expectNoDialog() {
        Browser.eventually().until(() -> browser.all("dialog").isEmpty());
    }
}
