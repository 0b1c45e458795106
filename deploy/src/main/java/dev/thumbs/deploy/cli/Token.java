package dev.thumbs.deploy.cli;

import dev.thumbs.common.model.Ids;
import dev.thumbs.deploy.api.Tokens;
import dev.thumbs.deploy.platform.PlatformException;
import dev.thumbs.deploy.platform.PlatformOptions;
import dev.thumbs.deploy.platform.Secret;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "token",
        description = "Prints a token, signed with THUMBS_JWT_SECRET if that is set, else with the local platform's.")
final class Token implements Runnable {

    @Option(names = "--user", required = true, paramLabel = "ID", description = "The user's id.")
    private String user = "";

    @Option(names = "--admin", description = "Opens /api/admin.")
    private boolean admin;

    @Option(names = "--minutes", paramLabel = "N", description = "How long it is valid. Default: ${DEFAULT-VALUE}.")
    private int minutes = 1440;

    @Override
    public void run() {
        long userId = Ids.parse("--user", user);
        if (minutes < 1) {
            throw new PlatformException("--minutes must be at least 1");
        }
        String secret = PlatformOptions.variable(Secret.JWT.variable())
                .orElseGet(() -> Local.platform().secret(Secret.JWT));
        System.out.println(Tokens.sign(secret, userId, admin, Duration.ofMinutes(minutes)));
    }
}
