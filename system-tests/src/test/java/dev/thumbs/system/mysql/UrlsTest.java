package dev.thumbs.system.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.config.YamlPropertiesFactoryBean;
import org.springframework.core.io.FileSystemResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Every JDBC URL that the manual and the deployment files give signs in to a stock MySQL 8 that has nothing cached. */
@Tag("slow")
class UrlsTest {
    private static final Pattern URL = Pattern.compile("jdbc:mariadb:(\\w+:)?//[\\w.:,-]+/thumbs[\\w?&=/.-]*");
    private static final String DRIVER_PROPERTY = "spring.datasource.hikari.data-source-properties.";

    @Test
    void eachUrlSignsIn(@TempDir Path folder) throws IOException {
        try (ScratchServer server = new ScratchServer(folder)) {
            assumeFalse(server.mariaDb, "THUMBS_SERVER_BIN names no MySQL");
            server.run("CREATE DATABASE thumbs");
            assertThatThrownBy(() -> signIn(server.url("thumbs"), new Properties()))
                    .as("without blog-service's defaults")
                    .hasStackTraceContaining("RSA public key");

            for (String url : documentedUrls()) {
                server.run("FLUSH PRIVILEGES"); // Empties the cache of sign-ins.
                String local = url.replaceFirst("//[^/]+", "//" + server.address())
                        .replaceFirst("serverSslCert=[^&]+", "serverSslCert=" + folder.resolve("data/ca.pem"));
                assertThat(signIn(local, blogServiceDefaults())).as(url).isEqualTo("thumbs");
            }
        }
    }

    private static List<String> documentedUrls() throws IOException {
        List<String> urls = new ArrayList<>();
        for (String file : List.of(
                "docs/deploying.md", "docs/configuration.md", "deploy/compose.yaml", "deploy/kubernetes/site.env")) {
            List<String> found = URL.matcher(Files.readString(Path.of("..", file)))
                    .results()
                    .map(match -> match.group())
                    .toList();
            assertThat(found).as("URLs in %s", file).isNotEmpty();
            urls.addAll(found);
        }
        return urls;
    }

    private static Properties blogServiceDefaults() {
        YamlPropertiesFactoryBean yaml = new YamlPropertiesFactoryBean();
        yaml.setResources(new FileSystemResource("../blog-service/src/main/resources/application.yml"));
        Properties driver = new Properties();
        yaml.getObject().forEach((name, value) -> {
            if (name.toString().startsWith(DRIVER_PROPERTY)) {
                driver.put(name.toString().substring(DRIVER_PROPERTY.length()), value.toString());
            }
        });
        driver.remove("connectTimeout"); // The first TLS handshake of a busy test machine may take longer.
        return driver;
    }

    private static String signIn(String url, Properties driver) {
        DriverManagerDataSource source = new DriverManagerDataSource(url, driver);
        source.setUsername(ScratchServer.USER);
        source.setPassword(ScratchServer.PASSWORD);
        return new JdbcTemplate(source).queryForObject("SELECT DATABASE()", String.class);
    }
}
