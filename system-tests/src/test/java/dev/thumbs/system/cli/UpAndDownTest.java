package dev.thumbs.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.Programs;
import dev.thumbs.system.harness.Client;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class UpAndDownTest extends OwnHomeTest {

    @Test
    void aTakenPortIsNamedAndNothingStarts() throws Exception {
        try (ServerSocket taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            assertThat(shell.thumbs("up").failed()).contains("port " + taken.getLocalPort(), "gateway");
        }
        assertThat(running()).isEmpty();
    }

    @Test
    void aFailedStartNamesItsCauseAndLeavesNothingRunning() throws Exception {
        Shell.Result result = shell.with("THUMBS_REDIS_PREFIX", "{oops}").thumbs("up", "redis", "thumb-service");

        assertThat(result.out()).contains("redis is ready");
        assertThat(result.failed()).contains("thumb-service-1 failed to start", "thumbs.redis.prefix");
        assertThat(home.resolve("variables.json")).content().doesNotContain("oops");
        assertThat(running()).isEmpty();
    }

    @Test
    void downThenUpKeepsTheServersData() throws Exception {
        shell.thumbs("up", "redis", "mysql").succeeded();
        Platform platform = Platform.open(home);
        try (Jedis redis = redis(platform);
                Connection mysql = platform.connect();
                Statement sql = mysql.createStatement()) {
            redis.set("kept", "👍");
            sql.execute("CREATE TABLE kept AS SELECT '点赞' AS word");
        }
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(home.resolve("env"))))
                .isEqualTo("rw-------");
        assertThat(shell.with("THUMBS_PORT", port + 100).thumbs("up", "redis").failed())
                .contains("running on port " + port);

        shell.thumbs("down").succeeded();
        assertThat(running()).isEmpty();
        assertThat(shell.thumbs("up", "--redis", "cluster", "redis").failed()).contains("standalone");
        shell.thumbs("up", "redis", "mysql").succeeded();

        try (Jedis redis = redis(platform);
                Connection mysql = platform.connect();
                Statement sql = mysql.createStatement();
                ResultSet row = sql.executeQuery("SELECT word FROM kept")) {
            assertThat(redis.get("kept")).isEqualTo("👍");
            assertThat(row.next() ? row.getString(1) : null).isEqualTo("点赞");
        }
    }

    @Test
    @Tag("slow")
    void downThenUpKeepsBlogsThumbsTokensAndSettings() throws Exception {
        assertThat(shell.thumbs("up", "--demo", "--executors", "2").succeeded())
                .contains("http://127.0.0.1:" + port, "own timer", "sample blogs");
        Client alice = Client.of("http://127.0.0.1:" + port)
                .as(7, shell.thumbs("token", "--user", "7").succeeded().strip());
        long blog = alice.postBlog();
        int blogs = alice.all("/api/blogs").size();
        shell.thumbs("config", "thumbs-sync.properties", "paused=true").succeeded();
        alice.thumb(blog).expect(200);

        shell.thumbs("down").succeeded();
        assertThat(running()).isEmpty();
        shell.thumbs("up", "--demo").succeeded();

        assertThat(running()).extracting(Member::name).contains("job-executor-2");
        assertThat(shell.thumbs("config", "thumbs-sync.properties").succeeded()).isEqualTo("paused=true\n");
        assertThat(alice.all("/api/blogs")).hasSize(blogs).hasSizeGreaterThan(1);
        assertThat(alice.state(blog).get("thumbed").asBoolean()).isTrue();
        assertThat(alice.state(blog).get("count").asLong()).isOne();

        shell.thumbs("up", "--executors", "1").succeeded();
        assertThat(running()).extracting(Member::name).doesNotContain("job-executor-2");
    }

    @Test
    void zerosAtTheEndOfRedissFileAreExplainedAndTheAdviceWorks() throws Exception {
        shell.thumbs("up", "redis").succeeded();
        Platform platform = Platform.open(home);
        try (Jedis redis = redis(platform)) {
            redis.set("kept", "yes");
        }
        platform.member("redis").kill();
        Path file = home.resolve("data/redis/appendonlydir/appendonly.aof.1.incr.aof");
        Files.write(file, new byte[4096], StandardOpenOption.APPEND);

        String message = shell.thumbs("up", "redis").failed();

        assertThat(message).contains("4096 zero bytes", "docs/operations.md");
        Programs.run(new ProcessBuilder("sh", "-c", "echo y | " + message.split("`", -1)[1]));
        shell.thumbs("up", "redis").succeeded();
        try (Jedis redis = redis(platform)) {
            assertThat(redis.get("kept")).isEqualTo("yes");
        }
    }
}
