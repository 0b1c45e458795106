package dev.thumbs.common.redis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RScript;
import org.redisson.api.RedissonClient;
import org.redisson.api.redisnode.RedisNode;
import org.redisson.api.redisnode.RedisNodes;
import org.redisson.client.RedisException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What must be true of Redis for it to be trusted with thumbs. Each fault is a sentence that names its remedy. */
public final class RedisChecks {

    private static final Logger LOG = LoggerFactory.getLogger(RedisChecks.class);

    /** Like the real scripts, it holds its keys in a variable. */
    private static final String PROBE = "for _, key in ipairs(KEYS) do redis.call('EXISTS', key) end return 1";

    private final RedissonClient redis;
    private final RedisSettings settings;

    RedisChecks(RedissonClient redis, RedisSettings settings) {
        this.redis = redis;
        this.settings = settings;
    }

    /** Keeps a service from starting on a Redis that could lose thumbs. */
    public static void requireDurable(RedissonClient redis, RedisSettings settings) {
        List<String> faults = new RedisChecks(redis, settings).faults();
        if (!faults.isEmpty()) {
            throw new IllegalStateException(String.join(" ", faults));
        }
        if (settings.waiveChecks()) {
            LOG.warn("thumbs.redis.waive-checks is on: a crash of Redis may lose acknowledged thumbs");
        }
    }

    /** The settings of each master, which an operator can change while the services run. */
    List<String> faults() {
        List<String> faults = new ArrayList<>();
        for (RedisNode master : masters()) {
            String name = "Redis at " + master.getAddr().getHostString() + ":"
                    + master.getAddr().getPort();
            faultsOf(master).forEach(fault -> faults.add(name + " " + fault));
        }
        return faults;
    }

    /** Whether some master has fewer replicas than its writes wait for, so that they get 503. */
    boolean lacksReplicas() {
        return settings.acknowledgements() > 0
                && masters().stream()
                        .anyMatch(master ->
                                replicas(master.info(RedisNode.InfoSection.REPLICATION)) < settings.acknowledgements());
    }

    static boolean isTooOld(@Nullable String version) {
        return version != null && version.matches("[1-6]\\..*");
    }

    private List<String> faultsOf(RedisNode master) {
        Map<String, String> info;
        try {
            info = master.info(RedisNode.InfoSection.DEFAULT);
        } catch (RedisException refused) {
            if (!String.valueOf(refused.getMessage()).contains("NOPERM")) {
                throw refused;
            }
            return List.of("refuses INFO. Add +info and +config|get to the user's ACL.");
        }
        List<String> faults = new ArrayList<>();
        if (isTooOld(info.get("redis_version"))) {
            faults.add("is too old: it is " + info.get("redis_version") + ", and Thumbs needs 7.0 or later.");
        }
        String policy = info.getOrDefault("maxmemory_policy", "unknown");
        boolean waivedUnknown = settings.waiveChecks() && policy.equals("unknown");
        if (!policy.equals("noeviction") && !"0".equals(info.get("maxmemory")) && !waivedUnknown) {
            faults.add("could evict thumbs: maxmemory-policy must be noeviction, not " + policy + ".");
        }
        if (settings.replicas() == null && settings.acknowledgements() == 0 && replicas(info) > 0) {
            faults.add("has a replica that writes do not wait for, so a failover would lose thumbs."
                    + " Set thumbs.redis.replicas=1, or 0 if no replica is ever promoted.");
        }
        if (!settings.waiveChecks()) {
            boolean logged = "1".equals(info.get("aof_enabled"));
            String flushing = logged ? appendfsync(master) : "";
            if (!flushing.equals("always")) {
                faults.add("could lose thumbs in a crash: "
                        + (logged ? "appendfsync must be always, not " + flushing : "appendonly must be yes, not no")
                        + ". Change it, or accept the risk with thumbs.redis.waive-checks=true.");
            }
        }
        return faults;
    }

    /** A sharded Redis behind one address looks standalone until a script names keys of two slots. */
    static void requireScriptsRun(RedissonClient redis, RedisSettings settings, Keys keys) {
        int partitions = settings.isSharded() ? 1 : keys.partitions().count();
        List<Object> names =
                IntStream.range(0, partitions).<Object>mapToObj(keys::meta).toList();
        try {
            redis.getScript().eval(keys.meta(0), RScript.Mode.READ_WRITE, PROBE, RScript.ReturnType.BOOLEAN, names);
        } catch (RedisException refused) {
            String remedy = String.valueOf(refused.getMessage()).contains("MOVED")
                    ? "This is a node of a cluster: set thumbs.redis.mode=cluster."
                    : "If it is sharded behind one address, set thumbs.redis.mode=proxy. Tair also needs"
                            + " script_check_enable=0, and an ACL user +@scripting.";
            throw new IllegalStateException("Redis can't run the scripts. " + remedy + " " + refused.getMessage());
        }
    }

    private static long replicas(Map<String, String> info) {
        return info.entrySet().stream()
                .filter(field ->
                        field.getKey().matches("slave\\d+") && field.getValue().contains("state=online"))
                .count();
    }

    private static String appendfsync(RedisNode master) {
        try {
            return String.valueOf(master.getConfig("appendfsync").get("appendfsync"));
        } catch (RedisException refused) {
            return "a value that CONFIG GET would not tell";
        }
    }

    private Collection<? extends RedisNode> masters() {
        return switch (settings.mode()) {
            case STANDALONE, PROXY ->
                List.of(redis.getRedisNodes(RedisNodes.SINGLE).getInstance());
            case SENTINEL ->
                List.of(redis.getRedisNodes(RedisNodes.SENTINEL_MASTER_SLAVE).getMaster());
            case CLUSTER -> redis.getRedisNodes(RedisNodes.CLUSTER).getMasters();
        };
    }
}
