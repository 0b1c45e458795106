package dev.thumbs.common.service;

import dev.thumbs.common.model.Secrets;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Settings of every service.
 *
 * @param secret what services show each other; at least 32 random characters
 */
@ConfigurationProperties("thumbs.service")
public record ServiceSettings(@DefaultValue("") String secret) {

    public ServiceSettings {
        Secrets.require("thumbs.service.secret", secret);
    }

    @Override
    public String toString() {
        return "ServiceSettings";
    }
}
