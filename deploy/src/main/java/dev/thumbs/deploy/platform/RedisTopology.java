package dev.thumbs.deploy.platform;

import java.util.Locale;

/** How the local Redis is laid out. */
public enum RedisTopology {
    STANDALONE(1, 0),
    /** A master, two replicas and three sentinels. Writes go on after the loss of any one of them. */
    SENTINEL(3, 3),
    /** Three masters with a replica each. */
    CLUSTER(6, 0);

    final int servers;
    final int sentinels;

    RedisTopology(int servers, int sentinels) {
        this.servers = servers;
        this.sentinels = sentinels;
    }

    /** The value of the services' {@code thumbs.redis.mode}. */
    public String mode() {
        return name().toLowerCase(Locale.ROOT);
    }
}
