package dev.thumbs.system.faults;

import static dev.thumbs.system.harness.Site.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.Programs;
import dev.thumbs.deploy.platform.Secret;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** The ways in which a managed Redis differs from a stock one, each played by a real server that is set up that way. */
@Tag("slow")
class ManagedRedisTest extends FaultTest {

    @TempDir
    Path folder;

    private final List<Process> servers = new ArrayList<>();
    private final int port = site.platform().sparePort(10);

    @AfterEach
    void stopServers() throws InterruptedException {
        for (Process server : servers) {
            server.destroyForcibly().waitFor();
        }
    }

    /** A cluster of one node has one address, and answers CROSSSLOT as a proxy does. */
    @Test
    void shardsBehindOneAddressAreRefusedByNameAndWorkInProxyMode() throws Exception {
        try (Jedis redis = start(port, "--cluster-enabled", "yes", "--cluster-port", "" + (port + 1))) {
            redis.clusterAddSlotsRange(0, 16383);
            await().until(() -> redis.clusterInfo().contains("cluster_state:ok"));

            refusedToStart(Map.of(), "thumbs.redis.mode=proxy");
            long probes = RedisInfo.errors(redis, "CROSSSLOT");

            try (Site.Change proxy = use(Map.of("thumbs.redis.mode", "proxy"))) {
                thumbsReachMySql();
            }
            assertThat(RedisInfo.errors(redis, "CROSSSLOT"))
                    .as("only the probes crossed slots")
                    .isPositive()
                    .isEqualTo(probes);
        }
    }

    @Test
    void theWaiverCoversNeitherEvictionNorAReplicaThatNobodyWaitsFor() throws Exception {
        try (Jedis master =
                        start(port, "--appendonly", "no", "--maxmemory", "1gb", "--maxmemory-policy", "volatile-lru");
                Jedis replica = start(port + 1, "--replicaof", "127.0.0.1", "" + port)) {
            await().until(() -> master.info("replication").contains("state=online"));

            refusedToStart(
                    Map.of("thumbs.redis.waive-checks", "true"),
                    "maxmemory-policy must be noeviction",
                    "thumbs.redis.replicas=1");

            master.configSet("maxmemory-policy", "noeviction");
            try (Site.Change managed = use(Map.of("thumbs.redis.waive-checks", "true", "thumbs.redis.replicas", "1"))) {
                thumbsReachMySql();

                master.configSet("maxmemory-policy", "allkeys-lru");
                replica.replicaofNoOne();
                await().untilAsserted(() -> assertThat(
                                site.actuator(thumbService()).get("/health").body())
                        .contains("DEGRADED", "allkeys-lru", "fewer replicas"));
            }
        }
    }

    @Test
    void anAclWithoutInfoIsNamed() throws Exception {
        try (Jedis redis = start(port)) {
            redis.aclSetUser(
                    "app", "on", ">" + site.platform().secret(Secret.REDIS), "~*", "&*", "+@all", "-@dangerous");

            refusedToStart(Map.of("thumbs.redis.username", "app"), "+info");
        }
    }

    @Test
    void aClientCertificateComesFromAnSslBundle() throws Exception {
        String key = folder.resolve("key.pem").toString();
        String certificate = folder.resolve("certificate.pem").toString();
        Programs.run(new ProcessBuilder(
                "openssl",
                "req",
                "-x509",
                "-newkey",
                "rsa:2048",
                "-nodes",
                "-subj",
                "/CN=thumbs",
                "-addext",
                "subjectAltName=IP:127.0.0.1",
                "-keyout",
                key,
                "-out",
                certificate));
        start(
                        port + 1,
                        "--tls-port",
                        "" + port,
                        "--tls-cert-file",
                        certificate,
                        "--tls-key-file",
                        key,
                        "--tls-ca-cert-file",
                        certificate)
                .close();

        try (Site.Change tls = use(Map.of(
                "thumbs.redis.ssl.bundle", "redis",
                "spring.ssl.bundle.pem.redis.keystore.certificate", "file:" + certificate,
                "spring.ssl.bundle.pem.redis.keystore.private-key", "file:" + key,
                "spring.ssl.bundle.pem.redis.truststore.certificate", "file:" + certificate))) {
            thumbsReachMySql();
        }
    }

    /** One call for many users, so that a batch spans the partitions. */
    private void thumbsReachMySql() {
        long blog = site.newBlog();
        List<Long> users = Stream.generate(Site::freshId).limit(40).toList();
        await().untilAsserted(() -> users.parallelStream()
                .forEach(user -> site.user(user).thumb(blog).expect(200)));
        await().until(() -> site.rows(blog) == users.size());
        site.awaitSynced();
    }

    private void refusedToStart(Map<String, String> settings, String... words) throws IOException {
        Member service = thumbService();
        service.stop();
        long logged = Files.size(service.logFile());
        pointedHere(settings).forEach((key, value) -> site.platform().options().property(service.name(), key, value));
        try {
            assertThatThrownBy(service::start).isInstanceOf(RuntimeException.class);
            byte[] log = Files.readAllBytes(service.logFile());
            assertThat(new String(log, (int) logged, log.length - (int) logged, UTF_8))
                    .contains(words);
        } finally {
            site.platform().options().clear(service.name());
            service.restart();
        }
    }

    private Site.Change use(Map<String, String> settings) {
        site.awaitSynced();
        return site.restartWith(
                (options, name) -> pointedHere(settings).forEach((key, value) -> options.property(name, key, value)),
                "thumb-service",
                "job-executor");
    }

    private Map<String, String> pointedHere(Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(settings);
        all.put("thumbs.redis.nodes", "127.0.0.1:" + port);
        return all;
    }

    private Member thumbService() {
        return site.members("thumb-service").get(0);
    }

    private Jedis start(int on, String... more) throws IOException {
        String password = site.platform().secret(Secret.REDIS);
        Path directory = Files.createDirectory(folder.resolve("redis-" + on));
        List<String> command = new ArrayList<>(List.of(
                Programs.find(Programs.REDIS, null).orElseThrow().toString(),
                "--bind",
                "127.0.0.1",
                "--port",
                "" + on,
                "--dir",
                directory.toString(),
                "--requirepass",
                password,
                "--masterauth",
                password,
                "--appendonly",
                "yes",
                "--appendfsync",
                "always",
                "--repl-diskless-sync-delay",
                "0"));
        command.addAll(List.of(more));
        servers.add(new ProcessBuilder(command)
                .redirectOutput(directory.resolve("log").toFile())
                .start());
        return await().ignoreExceptions()
                .until(
                        () -> {
                            Jedis redis = new Jedis("127.0.0.1", on);
                            redis.auth(password);
                            return redis;
                        },
                        redis -> redis.ping().equals("PONG"));
    }
}
