package dev.thumbs.blog.accounts;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The tokens of built-in accounts.
 *
 * @param secret the HS256 key, which the gateway shares; not needed when accounts are off
 * @param lifetime how long a sign-in lasts
 */
@ConfigurationProperties("thumbs.jwt")
record TokenSettings(
        @DefaultValue("") String secret,
        @DefaultValue("24h") Duration lifetime) {

    TokenSettings {
        if (lifetime.compareTo(Duration.ofMinutes(1)) < 0) {
            throw new IllegalArgumentException("thumbs.jwt.lifetime must be at least 1m");
        }
    }

    @Override
    public String toString() {
        return "TokenSettings[lifetime=" + lifetime + "]";
    }
}
