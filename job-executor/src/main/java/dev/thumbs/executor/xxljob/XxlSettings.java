package dev.thumbs.executor.xxljob;

import dev.thumbs.common.model.Secrets;
import java.net.URI;
import java.util.List;
import java.util.Set;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How this executor meets XXL-Job admin.
 *
 * @param admins base addresses of the admin's instances. With none, no port is opened and the executor's timer runs
 *     the jobs
 * @param token the admin's access token
 * @param host the one address to listen on, which is also the one the admin is told to call
 * @param port the port to listen on
 * @param logs the folder of run logs
 * @param logRetentionDays how long run logs are kept
 */
@ConfigurationProperties("thumbs.xxl")
public record XxlSettings(
        @DefaultValue List<URI> admins,
        @DefaultValue("") String token,
        @DefaultValue("127.0.0.1") String host,
        @DefaultValue("9999") int port,
        @DefaultValue("logs/xxl-job") String logs,
        @DefaultValue("7") int logRetentionDays) {

    /** Below this, xxl-job-core silently keeps logs for ever. */
    private static final int MIN_RETENTION_DAYS = 3;

    public XxlSettings {
        if (!admins.isEmpty()) {
            Secrets.require("thumbs.xxl.token", token);
            for (URI admin : admins) {
                check(
                        String.valueOf(admin.getScheme()).matches("https?") && admin.getAuthority() != null,
                        "admins must be http or https addresses");
            }
            check(
                    !host.isBlank() && !Set.of("0.0.0.0", "::", "[::]").contains(host),
                    "host must be one address at which the admin can reach this executor");
            check(port >= 1 && port <= 65535, "port must be from 1 to 65535");
            check(!logs.isBlank(), "logs must name a folder");
            check(logRetentionDays >= MIN_RETENTION_DAYS, "log-retention-days must be at least " + MIN_RETENTION_DAYS);
        }
    }

    public boolean hasAdmin() {
        return !admins.isEmpty();
    }

    String address() {
        String name = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
        return "http://" + name + ":" + port + "/";
    }

    @Override
    public String toString() {
        return "XxlSettings[admins=" + admins + ", address=" + address() + "]";
    }

    private static void check(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException("thumbs.xxl." + rule);
        }
    }
}
