package dev.thumbs.deploy.platform;

import java.security.SecureRandom;
import java.util.random.RandomGenerator;

/** The secrets of a platform, each under its name in the {@code env} file. */
public enum Secret {
    JWT("THUMBS_JWT_SECRET", 48),
    SERVICE("THUMBS_SERVICE_SECRET", 48),
    REDIS("THUMBS_REDIS_PASSWORD", 48),
    DB("THUMBS_DB_PASSWORD", 32),
    DB_ROOT("THUMBS_DB_ROOT_PASSWORD", 32),
    NACOS("THUMBS_NACOS_PASSWORD", 32),
    NACOS_IDENTITY("THUMBS_NACOS_IDENTITY", 32),
    /** Nacos reads it as Base64. */
    NACOS_SIGNING("THUMBS_NACOS_SIGNING_KEY", 64),
    XXL_TOKEN("THUMBS_XXL_TOKEN", 48),
    XXL_DB("THUMBS_XXL_DB_PASSWORD", 32),
    /** The admin's login form takes no more than 20 characters. */
    XXL_PASSWORD("THUMBS_XXL_ADMIN_PASSWORD", 20),
    GRAFANA("THUMBS_GRAFANA_PASSWORD", 32);

    /** Needs no quoting in a shell, a URL, SQL or a Redis configuration file. */
    private static final String ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

    private static final RandomGenerator RANDOM = new SecureRandom();

    private final String variable;
    private final int length;

    Secret(String variable, int length) {
        this.variable = variable;
        this.length = length;
    }

    public String variable() {
        return variable;
    }

    public String generate() {
        StringBuilder text = new StringBuilder();
        RANDOM.ints(length, 0, ALPHABET.length()).forEach(index -> text.append(ALPHABET.charAt(index)));
        return text.toString();
    }
}
