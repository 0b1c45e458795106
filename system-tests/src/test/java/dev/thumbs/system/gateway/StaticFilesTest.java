package dev.thumbs.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StaticFilesTest extends GatewayTest {

    private static final Pattern ASSET = Pattern.compile("/assets/[^\"]+");

    private final Client browser = site.anonymous();

    @ParameterizedTest
    @ValueSource(strings = {"/", "/docs/", "/thumb-button.js"})
    void aFileAtAStableAddressIsRevalidatedAndItsAssetsAreCachedForGood(String path) {
        Reply file = browser.get(path).expect(200);

        assertThat(file.header("Cache-Control")).doesNotContain("immutable");
        assertThat(file.header("Content-Security-Policy")).contains("default-src 'none'", "script-src 'self';");
        browser.withHeader("If-None-Match", file.header("ETag")).get(path).expect(304);
        assertThat(assetsOf(file))
                .isNotEmpty()
                .allSatisfy(asset -> assertThat(browser.get(asset).expect(200).header("Cache-Control"))
                        .contains("max-age=31536000", "immutable"));
    }

    @Test
    void anAssetOfAnotherVersionIsServedButNotKept() {
        String asset = assetsOf(browser.get("/thumb-button.js")).get(0);

        Reply other = browser.get(asset.replaceFirst("/assets/\\w+/", "/assets/older/"))
                .expect(200);

        assertThat(other.body()).isEqualTo(browser.get(asset).body());
        assertThat(other.header("Cache-Control")).isEqualTo("no-store");
        assertThat(other.header("Content-Type")).startsWith("text/javascript");
        assertThat(other.header("Access-Control-Allow-Origin")).isEqualTo("*");
    }

    @Test
    void filesAreCompressedOnlyForThoseWhoAsk() {
        assertThat(browser.get("/").header("Content-Encoding")).isNull();
        assertThat(browser.withHeader("Accept-Encoding", "br, gzip").get("/").header("Content-Encoding"))
                .isEqualTo("gzip");
    }

    @Test
    void byDefaultNoOtherOriginMayUseTheApi() {
        Client page = site.newUser().withHeader("Origin", "https://blog.example");

        assertThat(page.get("/api/blogs").expect(200).header("Access-Control-Allow-Origin"))
                .isNull();
        page.withHeader("Access-Control-Request-Method", "PUT")
                .send("OPTIONS", "/api/blogs/1/thumb", null)
                .expectProblem(403, "origin_not_allowed");
    }

    private static List<String> assetsOf(Reply file) {
        return ASSET.matcher(file.body()).results().map(MatchResult::group).toList();
    }
}
