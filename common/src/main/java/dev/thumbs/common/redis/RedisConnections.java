package dev.thumbs.common.redis;

import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.resolver.dns.DnsAddressResolverGroup;
import io.netty.resolver.dns.DnsNameResolverBuilder;
import io.netty.resolver.dns.DnsNameResolverChannelStrategy;
import io.netty.resolver.dns.DnsServerAddressStreamProvider;
import io.netty.util.ResourceLeakDetector;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.BaseConfig;
import org.redisson.config.BaseMasterSlaveServersConfig;
import org.redisson.config.Config;
import org.redisson.config.ConstantDelay;
import org.redisson.config.ReadMode;
import org.springframework.boot.ssl.SslBundle;

/** Opens Redisson the way that the promises need: masters only, and nothing is ever sent twice. */
public final class RedisConnections {

    private static final int TIMEOUT_MILLIS = 1500;
    private static final int LOCK_LEASE_MILLIS = 6000;
    private static final int TOPOLOGY_SCAN_MILLIS = 1000;
    private static final int POOL = 64;
    private static final int IDLE = 4;

    private RedisConnections() {}

    public static RedissonClient open(RedisSettings settings) {
        return open(settings, null);
    }

    static RedissonClient open(RedisSettings settings, @Nullable SslBundle certificates) {
        // Redisson takes a buffer for each argument, so sampling them for leaks would be a twentieth of all the work.
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        Config config = new Config()
                .setCodec(new Latin1Codec())
                .setUsername(settings.username())
                .setPassword(settings.password())
                .setThreads(2)
                .setNettyThreads(Math.max(1, Runtime.getRuntime().availableProcessors() / 2))
                .setAddressResolverGroupFactory(RedisConnections::resolvers)
                .setUseScriptCache(false)
                .setLockWatchdogTimeout(LOCK_LEASE_MILLIS)
                .setCheckLockSyncedSlaves(false);
        if (certificates != null) {
            config.setSslKeyManagerFactory(certificates.getManagers().getKeyManagerFactory())
                    .setSslTrustManagerFactory(certificates.getManagers().getTrustManagerFactory());
        }
        String scheme = settings.tls() || certificates != null ? "rediss://" : "redis://";
        List<String> addresses =
                settings.nodes().stream().map(node -> scheme + node).toList();
        BaseConfig<?> servers = switch (settings.mode()) {
            case STANDALONE, PROXY ->
                config.useSingleServer()
                        .setAddress(addresses.get(0))
                        .setConnectionPoolSize(POOL)
                        .setConnectionMinimumIdleSize(IDLE);
            case SENTINEL ->
                mastersOnly(config.useSentinelServers())
                        .addSentinelAddress(addresses.toArray(String[]::new))
                        .setMasterName(settings.master())
                        .setSentinelUsername(settings.sentinelPassword() == null ? settings.username() : null)
                        .setSentinelPassword(settings.sentinelPassword())
                        .setCheckSentinelsList(false)
                        .setScanInterval(TOPOLOGY_SCAN_MILLIS);
            case CLUSTER ->
                mastersOnly(config.useClusterServers())
                        .addNodeAddress(addresses.toArray(String[]::new))
                        .setCheckSlotsCoverage(false)
                        .setScanInterval(TOPOLOGY_SCAN_MILLIS);
        };
        servers.setRetryAttempts(0);
        servers.setTimeout(TIMEOUT_MILLIS);
        servers.setConnectTimeout(2 * TIMEOUT_MILLIS);
        servers.setReconnectionDelay(new ConstantDelay(Duration.ofMillis(250)));
        return Redisson.create(config);
    }

    /** Redisson's own resolver keeps a UDP socket open on every interface. This one has a socket only while it asks. */
    private static DnsAddressResolverGroup resolvers(
            Class<? extends DatagramChannel> udp,
            Class<? extends SocketChannel> tcp,
            DnsServerAddressStreamProvider servers) {
        return new DnsAddressResolverGroup(new DnsNameResolverBuilder()
                .datagramChannelType(udp)
                .datagramChannelStrategy(DnsNameResolverChannelStrategy.ChannelPerResolution)
                .socketChannelType(tcp, true)
                .nameServerProvider(servers));
    }

    private static <T extends BaseMasterSlaveServersConfig<T>> T mastersOnly(T servers) {
        return servers.setReadMode(ReadMode.MASTER)
                .setMasterConnectionPoolSize(POOL)
                .setMasterConnectionMinimumIdleSize(IDLE);
    }
}
