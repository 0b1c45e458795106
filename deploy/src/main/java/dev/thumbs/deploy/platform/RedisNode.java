package dev.thumbs.deploy.platform;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** A Redis server or sentinel. */
final class RedisNode extends Member {

    private final String settings;

    RedisNode(Platform platform, String name, String module, List<Integer> ports, String settings) {
        super(platform, name, module, ports);
        this.settings = settings;
    }

    @Override
    ProcessBuilder prepare() {
        Path file = dataDirectory().resolve("redis.conf");
        // Sentinels keep the outcome of a failover in these files.
        if (platform.redis.topology != RedisTopology.SENTINEL || !Files.exists(file)) {
            Home.writePrivately(file, """
                    bind %s
                    port %d
                    requirepass %s
                    set-proc-title no
                    """.formatted(Ports.HOST, port(), platform.secret(Secret.REDIS)) + settings);
        }
        Path program = Programs.require(Programs.REDIS, platform.options().serverBinaries);
        List<String> command = new ArrayList<>(List.of(program.toString(), file.toString()));
        if (module().equals("sentinel")) {
            command.add("--sentinel");
        }
        return new ProcessBuilder(command);
    }

    @Override
    boolean isReady() {
        return says(Jedis::ping, "PONG");
    }

    /** False also when the node doesn't answer. */
    boolean says(Function<Jedis, Object> question, String expected) {
        try {
            return String.valueOf(call(question)).contains(expected);
        } catch (JedisException silent) {
            return false;
        }
    }

    <T> T call(Function<Jedis, T> command) {
        try (Jedis jedis = new Jedis(
                Ports.HOST,
                port(),
                DefaultJedisClientConfig.builder()
                        .password(platform.secret(Secret.REDIS))
                        .timeoutMillis(3000)
                        .build())) {
            return command.apply(jedis);
        }
    }
}
