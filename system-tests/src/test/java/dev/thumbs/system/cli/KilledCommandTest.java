package dev.thumbs.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.PlatformOptions;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** {@code up} finishes the job, wherever the command before it was killed. */
@Tag("slow")
class KilledCommandTest extends OwnHomeTest {

    @Test
    void aFirstStartIsKilledAgainAndAgain() throws Exception {
        Shell user = withXxlAdminIfThereIsOne();
        List<Predicate<String>> moments = List.of(
                out -> Files.exists(home.resolve("env")),
                out -> hasDraft("nacos"),
                out -> Files.exists(home.resolve("run/nacos.pid")),
                out -> hasDraft("mysql"),
                out -> Files.exists(home.resolve("run/mysql.pid")),
                out -> Files.exists(home.resolve("data/nacos/data/derby-data")));
        for (Predicate<String> moment : moments) {
            user.killWhen(moment, "up");
        }
        // As in a power cut: Nacos is creating its database.
        Platform.open(home).member("nacos").kill();
        user.killWhen(out -> out.contains("Starting nacos") && isRunning("nacos"), "up");
        user.killWhen(out -> hasDraft("thumb-service-1"), "up");
        user.killWhen(out -> Files.exists(home.resolve("run/gateway.pid")), "up");

        user.thumbs("up").succeeded();

        Platform platform = Platform.open(home);
        Client alice = Client.of(platform.url().toString()).as(7, platform.token(7));
        long blog = alice.postBlog();
        Site.await().untilAsserted(() -> alice.thumb(blog).expect(200));
        user.thumbs("config", "thumbs-sync.properties", "paused=false").succeeded();
    }

    @Test
    void nacosGetsItsAdministratorFromALaterCommand() throws Exception {
        shell.killWhen(out -> isRunning("nacos"), "up", "nacos");

        shell.thumbs("up", "nacos").succeeded();

        shell.thumbs("config", "thumbs-sync.properties", "paused=true").succeeded();
        shell.killWhen(out -> Files.exists(home.resolve("run/nacos.stopping")), "down");
        shell.thumbs("up", "nacos").succeeded();
        assertThat(shell.thumbs("config", "thumbs-sync.properties").succeeded()).isEqualTo("paused=true\n");
    }

    @Test
    void aClusterIsFormedByALaterCommand() throws Exception {
        String[] up = {"up", "--redis", "cluster", "redis"};
        shell.killWhen(out -> Files.exists(home.resolve("run/redis-3.pid")), up);
        shell.killWhen(out -> clusterSays("cluster_slots_assigned:(?!0\\r)"), up);
        shell.killWhen(out -> clusterSays("cluster_known_nodes:6"), up);

        shell.thumbs(up).succeeded();

        assertThat(clusterSays("cluster_state:ok")).isTrue();
        assertThat(Platform.open(home).redisMasters()).hasSize(3);
    }

    private Shell withXxlAdminIfThereIsOne() {
        Shell with = shell;
        for (String name : List.of("THUMBS_XXL_ADMIN_JAR", "THUMBS_XXL_ADMIN_SCHEMA")) {
            with = with.with(name, PlatformOptions.variable(name).orElse(""));
        }
        return with;
    }

    private boolean isRunning(String name) {
        return Files.exists(home.resolve("run/" + name + ".pid"))
                && running().stream().map(Member::name).anyMatch(name::equals);
    }

    /** Whether a program has begun to fill a folder of the process. */
    private boolean hasDraft(String name) {
        Path data = home.resolve("data").resolve(name);
        return Stream.ofNullable(data.toFile().listFiles())
                .flatMap(Stream::of)
                .anyMatch(place -> new File(place, "draft").exists());
    }

    private boolean clusterSays(String pattern) {
        try (Jedis redis = redis(Platform.open(home))) {
            return Pattern.compile(pattern).matcher(redis.clusterInfo()).find();
        } catch (JedisException notYet) {
            return false;
        }
    }
}
