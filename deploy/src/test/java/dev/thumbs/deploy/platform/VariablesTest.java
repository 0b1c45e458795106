package dev.thumbs.deploy.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VariablesTest {

    private static final String LIKERS = "THUMBS_SITE_PUBLIC_LIKERS";

    @TempDir
    Path home;

    @Test
    void aSettingStaysUntilItIsGivenAgainOrEmptied() {
        up(Map.of(LIKERS, "false", "THUMBS_TOKEN", "t", "THUMBS_DB_PASSWORD", "p", "THUMBS_PORT", "1", "PATH", "/"));

        assertThat(up(Map.of())).isEqualTo(Map.of(LIKERS, "false"));
        up(Map.of(LIKERS, "true"));
        assertThat(up(Map.of())).isEqualTo(Map.of(LIKERS, "true"));
        up(Map.of(LIKERS, ""));
        assertThat(up(Map.of())).isEmpty();
    }

    @Test
    void theLaterOfAVariableAndTheFileWins() throws IOException {
        write("thumbs.site.public-likers: true");
        up(Map.of(LIKERS, "false"));
        write("thumbs: {site: {public-likers: true, accounts: false}}");
        assertThat(up(Map.of())).containsKey(LIKERS);
        write("");
        assertThat(up(Map.of())).containsKey(LIKERS);

        write("thumbs.site.publicLikers: true");

        assertThat(up(Map.of())).isEmpty();
    }

    @Test
    void aBrokenFileIsNamedByLineAndHidesNoPath() throws IOException {
        up(Map.of(Variables.SERVER_BIN, "bin"));

        write("thumbs: {site: {accounts: false}}\nthumbs: {partitions: 16}");

        assertThatThrownBy(() -> up(Map.of())).hasMessageContainingAll("settings.yml, line 2", "duplicate key thumbs");
        assertThat(new Variables(home, Map.of()).path(Variables.SERVER_BIN))
                .contains(Path.of("bin").toAbsolutePath());
        write("thumbs.site.accounts=false");
        assertThatThrownBy(() -> up(Map.of())).hasMessageContaining("name: value");
    }

    private Map<String, String> up(Map<String, String> environment) {
        Variables variables = new Variables(home, environment);
        variables.remember();
        return variables.inForce();
    }

    private void write(String text) throws IOException {
        Files.writeString(home.resolve("settings.yml"), text);
    }
}
