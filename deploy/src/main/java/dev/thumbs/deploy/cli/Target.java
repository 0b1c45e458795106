package dev.thumbs.deploy.cli;

import dev.thumbs.deploy.api.Api;
import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.PlatformException;
import dev.thumbs.deploy.platform.PlatformOptions;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that works through the gateway, of the local platform or of a remote one. */
public final class Target {

    @Option(names = "--url", paramLabel = "URL", description = "A remote gateway, in place of the local platform.")
    private @Nullable URI url;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "Holds an admin token for --url. Default: the variable THUMBS_TOKEN.")
    private @Nullable Path tokenFile;

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            description = "The token itself, which other users of this machine can then see.")
    private @Nullable String token;

    public boolean isRemote() {
        return url != null;
    }

    /** A client that acts as an admin. The local platform's token is never sent to {@code --url}. */
    public Api api() {
        if (url == null) {
            Platform platform = Local.platform();
            return new Api(platform.url(), optionToken().orElseGet(platform::adminToken));
        }
        String admin = optionToken()
                .or(() -> PlatformOptions.variable("THUMBS_TOKEN"))
                .map(String::strip)
                .orElseThrow(() -> new PlatformException("--url needs an admin token: set THUMBS_TOKEN"));
        if (!admin.matches("[\\w.~+/=-]+")) {
            throw new PlatformException("the admin token is not a JWT");
        }
        return new Api(requireHttp(url), admin);
    }

    static URI requireHttp(URI url) {
        if (url.getHost() == null || !String.valueOf(url.getScheme()).matches("https?")) {
            throw new PlatformException("--url must be an http:// or https:// address, not " + url);
        }
        return url;
    }

    private Optional<String> optionToken() {
        if (tokenFile == null) {
            return Optional.ofNullable(token);
        }
        try {
            return Optional.of(Files.readString(tokenFile).strip());
        } catch (IOException e) {
            throw new PlatformException("can't read the token file " + tokenFile, e);
        }
    }
}
