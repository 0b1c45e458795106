package dev.thumbs.system.cli;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.Secret;
import dev.thumbs.system.harness.Scratch;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** Each test has a platform of its own, in a long path with spaces, and starts only the processes that it needs. */
abstract class OwnHomeTest {

    final int port = Scratch.freePorts();
    Path home;
    Shell shell;

    @BeforeEach
    void chooseHome(@TempDir Path folder) {
        home = folder.resolve("a long name ".repeat(10).strip());
        shell = Shell.in(home).with("THUMBS_PORT", port);
    }

    @AfterEach
    void endWhatIsLeft() {
        if (Platform.existsIn(home)) {
            Platform.open(home).members().forEach(Member::kill);
        }
    }

    List<Member> running() {
        return Platform.open(home).members().stream().filter(Member::isRunning).toList();
    }

    static Jedis redis(Platform platform) {
        Jedis redis = new Jedis("127.0.0.1", platform.member("redis").port(), 60_000);
        redis.auth(platform.secret(Secret.REDIS));
        return redis;
    }
}
