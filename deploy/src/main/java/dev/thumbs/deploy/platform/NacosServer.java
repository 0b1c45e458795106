package dev.thumbs.deploy.platform;

import dev.thumbs.deploy.api.Http;
import dev.thumbs.deploy.api.NacosConfigs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** The local Nacos server, built from {@code deploy/nacos}. */
final class NacosServer extends SpringProcess {

    static final String USER = "nacos";

    NacosServer(Platform platform) {
        super(platform, "nacos", "nacos", platform.options().ports.allOfNacos());
    }

    NacosConfigs configs() {
        return new NacosConfigs(url(port(), "/nacos"), USER, platform.secret(Secret.NACOS));
    }

    @Override
    ProcessBuilder prepare() throws IOException {
        Path data = dataDirectory().resolve("data");
        if (Files.exists(firstStart()) || !Files.exists(data)) {
            // A first start that was cut short may have left half a database, or an administrator with no role.
            Files.write(firstStart(), new byte[0]);
            FileUtils.deleteDirectory(data.toFile());
        }
        // Raft's files name the port they were made with. Configuration is in Derby, and instances register again.
        FileUtils.deleteDirectory(data.resolve("protocol").toFile());
        return super.prepare();
    }

    @Override
    List<String> jvmOptions() {
        List<String> options = new ArrayList<>(FRUGAL);
        options.addAll(List.of(
                "-Xmx256m",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "-Dnacos.home=" + dataDirectory(),
                "-Dnacos.logs.path=" + dataDirectory().resolve("logs")));
        return options;
    }

    @Override
    Map<String, String> ownProperties() {
        return Map.of(
                "nacos.server.main.port",
                "" + port(),
                "nacos.console.port",
                "" + platform.options().ports.nacosConsole(),
                "nacos.core.auth.server.identity.value",
                platform.secret(Secret.NACOS_IDENTITY),
                "nacos.core.auth.plugin.nacos.token.secret.key",
                platform.secret(Secret.NACOS_SIGNING));
    }

    /** The console is the last of the server's three contexts to start. */
    @Override
    boolean isReady() {
        return Http.answers(url(platform.options().ports.nacosConsole(), "/v3/console/health/readiness"));
    }

    /** The first caller sets the administrator's password; a repeat is refused, and changes nothing. */
    @Override
    void provision() {
        HttpResponse<String> answer = Http.send(
                Http.form(url(port(), "/nacos/v3/auth/user/admin"), Map.of("password", platform.secret(Secret.NACOS))));
        if (answer.statusCode() != 200 && answer.statusCode() != 409) {
            throw new PlatformException("Nacos refused to create its administrator: " + answer.body());
        }
        try {
            Files.deleteIfExists(firstStart());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** It exists until Nacos has its administrator, and so while nobody can have stored anything. */
    private Path firstStart() {
        return dataDirectory().resolve("first-start");
    }
}
