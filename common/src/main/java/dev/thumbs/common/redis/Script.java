package dev.thumbs.common.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.io.ClassPathResource;

/**
 * A Lua script from {@code lua/} on the class path. A line {@code --include NAME} stands for that file's text.
 *
 * @param durable whether its result counts only once the replicas have its writes
 */
public record Script(String text, String sha, boolean durable) {

    private static final Pattern INCLUDE = Pattern.compile("(?m)^--include (\\S+)$");

    static Script read(String name, boolean durable) {
        String text = source(name);
        try {
            byte[] digest = MessageDigest.getInstance("SHA-1").digest(text.getBytes(UTF_8));
            return new Script(text, HexFormat.of().formatHex(digest), durable);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String source(String name) {
        try {
            String text = new ClassPathResource("lua/" + name + ".lua").getContentAsString(UTF_8);
            return INCLUDE.matcher(text).replaceAll(line -> Matcher.quoteReplacement(source(line.group(1))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
