package dev.thumbs.common.redis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How to reach Redis.
 *
 * @param nodes {@code host:port} of the server, of the sentinels, or of some cluster nodes
 * @param master the name that the sentinels know the master by
 * @param username the ACL user, if not the default one
 * @param sentinelPassword the sentinels' password, if it differs from the servers'
 * @param prefix the start of every key
 * @param replicas how many replicas must have a write before it is answered: by default 0 in standalone mode, else 1
 * @param waiveChecks start even if Redis may evict keys or lose acknowledged writes
 */
@ConfigurationProperties("thumbs.redis")
public record RedisSettings(
        @DefaultValue("standalone") Mode mode,
        @DefaultValue("127.0.0.1:6379") List<String> nodes,
        @DefaultValue("thumbs") String master,
        @Nullable String username,
        @Nullable String password,
        @Nullable String sentinelPassword,
        @DefaultValue("false") boolean tls,
        @DefaultValue("thumbs:") String prefix,
        @Nullable Integer replicas,
        @DefaultValue("false") boolean waiveChecks) {

    /** How Redis is deployed. */
    public enum Mode {
        STANDALONE,
        SENTINEL,
        CLUSTER
    }

    public RedisSettings {
        if (nodes.isEmpty() || (mode == Mode.STANDALONE && nodes.size() > 1)) {
            throw new IllegalArgumentException(
                    "thumbs.redis.nodes needs one host:port; several only if not standalone");
        }
        if (!prefix.matches("[\\w:.-]*")) {
            throw new IllegalArgumentException("thumbs.redis.prefix may hold only letters, digits and _ : . -");
        }
        if (sentinelPassword != null && password == null) {
            // Redisson would not sign in to the sentinels.
            throw new IllegalArgumentException("thumbs.redis.sentinel-password needs thumbs.redis.password too");
        }
        if (replicas != null && replicas < 0) {
            throw new IllegalArgumentException("thumbs.redis.replicas can't be negative");
        }
    }

    int acknowledgements() {
        if (replicas != null) {
            return replicas;
        }
        return mode == Mode.STANDALONE ? 0 : 1;
    }

    @Override
    public String toString() {
        return mode + " " + nodes;
    }
}
