package dev.thumbs.system.faults;

import redis.clients.jedis.Jedis;

/** Reads Redis's own account of what happened to it. */
final class RedisInfo {

    private RedisInfo() {}

    /** A field of {@code INFO}, or the empty string. */
    static String field(Jedis redis, String name) {
        return redis.info()
                .lines()
                .filter(line -> line.startsWith(name + ":"))
                .map(line -> line.substring(name.length() + 1))
                .findFirst()
                .orElse("");
    }

    /** How many errors with this prefix the server has answered. */
    static long errors(Jedis redis, String prefix) {
        String field = field(redis, "errorstat_" + prefix);
        return field.isEmpty() ? 0 : Long.parseLong(field.substring("count=".length()));
    }
}
