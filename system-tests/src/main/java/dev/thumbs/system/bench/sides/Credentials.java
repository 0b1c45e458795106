package dev.thumbs.system.bench.sides;

import dev.thumbs.deploy.api.Tokens;
import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.Secret;
import java.time.Duration;

/** {@code Authorization} header lines that the platform accepts. */
public final class Credentials {

    private final String secret;

    Credentials(Platform platform) {
        secret = platform.secret(Secret.JWT);
    }

    public String user(long userId) {
        return line(userId, false);
    }

    /** The user with the admin role, which no rate limit applies to. */
    public String unlimited(long userId) {
        return line(userId, true);
    }

    public String admin() {
        return unlimited(Tokens.OPERATOR);
    }

    private String line(long userId, boolean admin) {
        return "Authorization: Bearer " + Tokens.sign(secret, userId, admin, Duration.ofDays(1));
    }
}
