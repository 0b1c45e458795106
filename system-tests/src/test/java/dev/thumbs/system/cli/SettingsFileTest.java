package dev.thumbs.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.api.Api;
import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code settings.yml}, and the variables that {@code up} remembers. */
class SettingsFileTest extends OwnHomeTest {

    private static final String SETTINGS = """
            # Written by a person.
            thumbs:
              site:
                publicLikers: false
            server:
              ssl:
                certificate: ${THUMBS_HOME}/site.crt
                certificate-private-key: ${THUMBS_HOME}/site.key
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            thumbs: [                  | settings.yml, line
            thumbs.site.acounts: false | no setting thumbs.site.acounts
            server.port: 80            | remove server.port
            """)
    void aMistakeIsNamedAndNothingStarts(String text, String message) throws Exception {
        Path file = write(text);

        assertThat(shell.thumbs("up", "redis").failed()).contains("settings.yml", message);

        assertThat(running()).isEmpty();
        assertThat(file).hasContent(text);
    }

    @Test
    @Tag("slow")
    void settingsLastUntilTheyAreChangedAndTheGatewayMayHaveTls() throws Exception {
        Path file = write(SETTINGS);
        String certificate =
                "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=thumbs.example -keyout site.key -out site.crt";
        Programs.run(new ProcessBuilder(certificate.split(" ", -1)).directory(home.toFile()));
        assertThat(shell.with("THUMBS_SITE_ACCOUNTS", false).thumbs("up").succeeded())
                .contains("https://127.0.0.1:" + port);
        shell.thumbs("down", "blog-service").succeeded();

        assertThat(shell.thumbs("up").succeeded()).contains("THUMBS_SITE_ACCOUNTS");

        Platform platform = Platform.open(home);
        Api visitor = new Api(platform.url(), null);
        String blog = visitor.withToken(platform.adminToken())
                .post("/api/blogs", Map.of("title", "A title", "content", "Some text"))
                .get("id")
                .asString();
        Map<String, String> account = Map.of("username", "ada", "password", "a long password");
        assertThat(visitor.send("POST", "/api/users", account).statusCode()).isEqualTo(403);
        assertThat(visitor.send("GET", "/api/blogs/" + blog + "/thumbs", null).statusCode())
                .isIn(401, 403);
        assertThat(shell.thumbs("status").out())
                .containsPattern("gateway .* healthy")
                .contains("0 pending");
        assertThat(file).hasContent(SETTINGS);

        write(SETTINGS.replace("publicLikers: false", "accounts: true"));
        assertThat(shell.thumbs("up").succeeded()).contains("still run with earlier settings");
        shell.thumbs("down", "blog-service").succeeded();
        shell.thumbs("up").succeeded();
        assertThat(visitor.send("POST", "/api/users", account).statusCode()).isEqualTo(201);
    }

    private Path write(String text) throws IOException {
        return Files.writeString(Files.createDirectories(home).resolve("settings.yml"), text);
    }
}
