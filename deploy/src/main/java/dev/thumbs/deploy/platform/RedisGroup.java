package dev.thumbs.deploy.platform;

import java.util.ArrayList;
import java.util.List;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;

/** The Redis processes of one topology, and the steps that join them. */
final class RedisGroup {

    private static final int SLOTS = 16_384;
    private static final int CLUSTER_MASTERS = 3;
    private static final int FAILURE_MILLIS = 3000;

    /** The memory holds the default backlog limit, about 1.5 GB of sorted sets, with room for the caches. */
    private static final String DURABLE = """
            appendonly yes
            appendfsync always
            auto-aof-rewrite-min-size 512mb
            save ""
            maxmemory 2gb
            maxmemory-policy noeviction
            zset-max-listpack-entries 0
            repl-diskless-sync-delay 0
            repl-backlog-size 32mb
            """;

    final RedisTopology topology;
    final List<RedisNode> servers = new ArrayList<>();
    final List<RedisNode> sentinels = new ArrayList<>();
    private final Ports ports;

    RedisGroup(Platform platform) {
        topology = platform.options().redis;
        ports = platform.options().ports;
        String password = platform.secret(Secret.REDIS);
        for (int number = 1; number <= topology.servers; number++) {
            List<Integer> own = topology == RedisTopology.CLUSTER
                    ? List.of(ports.redis(number), ports.clusterBus(number))
                    : List.of(ports.redis(number));
            String settings = DURABLE + "masterauth " + password + "\n" + role(number);
            servers.add(new RedisNode(platform, number == 1 ? "redis" : "redis-" + number, "redis", own, settings));
        }
        for (int number = 1; number <= topology.sentinels; number++) {
            String settings =
                    """
                    sentinel monitor %1$s %2$s %3$d 2
                    sentinel auth-pass %1$s %4$s
                    sentinel down-after-milliseconds %1$s %5$d
                    sentinel failover-timeout %1$s 10000
                    """.formatted(Platform.SENTINEL_MASTER, Ports.HOST, ports.redis(1), password, FAILURE_MILLIS);
            sentinels.add(new RedisNode(
                    platform, "sentinel-" + number, "sentinel", List.of(ports.sentinel(number)), settings));
        }
    }

    private String role(int number) {
        return switch (topology) {
            case STANDALONE -> "";
            case SENTINEL -> number == 1 ? "" : "replicaof " + Ports.HOST + " " + ports.redis(1) + "\n";
            case CLUSTER -> """
                    cluster-enabled yes
                    cluster-port %d
                    cluster-node-timeout %d
                    cluster-require-full-coverage no
                    cluster-allow-replica-migration no
                    cluster-replica-validity-factor 0
                    """.formatted(ports.clusterBus(number), FAILURE_MILLIS);
        };
    }

    /** The addresses that clients start from. */
    List<String> nodes() {
        return (sentinels.isEmpty() ? servers : sentinels)
                .stream().map(node -> Ports.address(node.port())).toList();
    }

    List<RedisNode> masters() {
        return serversWith("role:master");
    }

    /** Joins the running nodes if they are new, and waits until a failover could succeed. */
    void form() {
        if (topology == RedisTopology.STANDALONE) {
            return;
        }
        if (topology == RedisTopology.CLUSTER) {
            formCluster();
        } else {
            followTheMaster();
        }
        int replicas = servers.size() - (topology == RedisTopology.CLUSTER ? CLUSTER_MASTERS : 1);
        Await.until(
                "each Redis master has its replicas",
                () -> serversWith("master_link_status:up").size() == replicas);
        for (RedisNode sentinel : sentinels) {
            Await.until(
                    sentinel + " knows the replicas and the other sentinels",
                    () -> sentinel.says(jedis -> jedis.info("sentinel"), "slaves=" + replicas + ",sentinels=3"));
        }
    }

    /** A new replica starts out following the first server, which a failover may have deposed. Sentinels would miss it. */
    private void followTheMaster() {
        List<RedisNode> masters = masters();
        if (masters.size() == 1 && !masters.contains(servers.get(0))) {
            for (RedisNode node : serversWith("master_port:" + ports.redis(1) + "\r")) {
                node.call(jedis -> jedis.replicaof(Ports.HOST, masters.get(0).port()) + jedis.configRewrite());
            }
        }
    }

    private void formCluster() {
        for (int index = 0; index < servers.size(); index++) {
            RedisNode node = servers.get(index);
            if (index < CLUSTER_MASTERS && node.says(Jedis::clusterInfo, "cluster_slots_assigned:0\r")) {
                int from = index * SLOTS / CLUSTER_MASTERS;
                int to = (index + 1) * SLOTS / CLUSTER_MASTERS - 1;
                node.call(jedis -> jedis.clusterAddSlotsRange(from, to));
            }
        }
        String[] meet = {"MEET", Ports.HOST, "" + ports.redis(1), "" + ports.clusterBus(1)};
        for (RedisNode node : servers.subList(1, servers.size())) {
            node.call(jedis -> jedis.sendCommand(Protocol.Command.CLUSTER, meet));
        }
        for (RedisNode node : servers) {
            Await.until(node + " sees all slots", () -> node.says(Jedis::clusterInfo, "cluster_slots_ok:" + SLOTS));
        }
        for (int index = CLUSTER_MASTERS; index < servers.size(); index++) {
            RedisNode node = servers.get(index);
            if (node.call(Jedis::clusterNodes).lines().anyMatch(RedisGroup::isSelfWithoutWork)) {
                String master = servers.get(index - CLUSTER_MASTERS).call(Jedis::clusterMyId);
                Await.until(node + " follows a master", () -> node.says(jedis -> jedis.clusterReplicate(master), "OK"));
            }
        }
        for (RedisNode node : servers) {
            Await.until(
                    node + " knows every replica",
                    () -> node.says(Jedis::clusterInfo, "cluster_state:ok")
                            && node.call(Jedis::clusterNodes)
                                            .lines()
                                            .filter(line -> line.contains("slave"))
                                            .count()
                                    == CLUSTER_MASTERS);
        }
    }

    /** In {@code CLUSTER NODES}, a master's slots follow the word "connected". */
    private static boolean isSelfWithoutWork(String line) {
        return line.contains("myself,master") && line.endsWith("connected");
    }

    private List<RedisNode> serversWith(String replicationField) {
        return servers.stream()
                .filter(node -> node.says(jedis -> jedis.info("replication"), replicationField))
                .toList();
    }
}
