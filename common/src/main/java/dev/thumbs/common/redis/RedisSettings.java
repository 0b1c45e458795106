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
 * @param replicas how many replicas must have a write before it is answered: by default 1 with sentinels or a cluster
 * @param waiveChecks start even if Redis does not flush each write to its disk, or will not tell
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
        CLUSTER,
        /** Shards behind one address, as in Tair and Redis Enterprise. */
        PROXY
    }

    public RedisSettings {
        if (nodes.isEmpty() || (hasOneAddress(mode) && nodes.size() > 1)) {
            throw new IllegalArgumentException(
                    "thumbs.redis.nodes needs one host:port; several only for sentinel and cluster");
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
        return hasOneAddress(mode) ? 0 : 1;
    }

    /** Whether a script may name the keys of one partition only. */
    public boolean isSharded() {
        return mode == Mode.CLUSTER || mode == Mode.PROXY;
    }

    private static boolean hasOneAddress(Mode mode) {
        return mode == Mode.STANDALONE || mode == Mode.PROXY;
    }

    @Override
    public String toString() {
        return mode + " " + nodes;
    }
}
