package dev.thumbs.gateway.chain;

import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Other sites whose pages may call the API.
 *
 * @param origins each exactly as a browser sends it, such as {@code https://blog.example}; none by default
 */
@ConfigurationProperties("thumbs.cors")
record CorsSettings(@DefaultValue Set<String> origins) {

    private static final Pattern ORIGIN =
            Pattern.compile("[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\\[[0-9a-f:]+])(:[0-9]+)?");
    private static final Pattern DEFAULT_PORT = Pattern.compile("http://.*:80|https://.*:443");

    CorsSettings {
        for (String origin : origins) {
            if (!ORIGIN.matcher(origin).matches()
                    || DEFAULT_PORT.matcher(origin).matches()) {
                throw new IllegalArgumentException("thumbs.cors.origins: write \"" + origin + "\" as a browser does,"
                        + " like https://blog.example: in lower case, with no path, wildcard or default port");
            }
        }
    }
}
