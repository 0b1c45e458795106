package dev.thumbs.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.PlatformOptions;
import dev.thumbs.deploy.platform.Programs;
import dev.thumbs.deploy.platform.Secret;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** The backup and restore procedures of docs/operations.md, on a platform of their own. */
@Tag("slow")
@Order(FaultTest.LATE)
class RestoreTest {

    private static Site site;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        site = Site.start(options -> options.executors(1).thumbServices(1).withoutXxlAdmin());
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    @Test
    void mysqlGoesBackInTimeAndTheUnsyncedThumbsStay() {
        long blog = site.newBlog();
        Client early = thumbed(blog);
        Client undone = thumbed(blog);
        site.awaitSynced();
        Path dump = folder.resolve("thumbs.sql");
        Programs.run(
                client("mysqldump", "--single-transaction", "--no-tablespaces", "--result-file=" + dump, "thumbs"));

        long laterBlog = site.newBlog();
        Client late = thumbed(blog);
        Client blocked = site.newUser();
        undone.unthumb(blog).expect(200);
        block(late);
        site.awaitSynced();
        site.members("job-executor").forEach(Member::stop);
        Client unsynced = thumbed(blog);

        site.platform().down(services());
        Programs.run(client("mysql", "--execute=DROP DATABASE thumbs; CREATE DATABASE thumbs CHARACTER SET utf8mb4"));
        Programs.run(client("mysql", "thumbs").redirectInput(dump.toFile()));
        site.platform().up();
        site.admin().post("/api/admin/jobs/reconcile?param=repair", null).expect(200);

        site.awaitSynced();
        assertThat(site.rows(blog)).isEqualTo(3);
        Site.await().untilAsserted(() -> {
            Stream.of(early, undone, unsynced).forEach(user -> assertSees(user, blog, true, 3));
            assertSees(late, blog, false, 3);
        });
        site.newUser().thumb(laterBlog).expectProblem(404);
        assertThat(late.thumb(blog).expect(200).json().get("count").asLong()).isEqualTo(4);
        block(blocked);
        assertNoDrift();
    }

    @Test
    void redisComesBackFromAnOldCopyAndIsEmptiedFirst() throws IOException {
        long blog = site.newBlog();
        Member redis = site.platform().member("redis");
        Path copy = folder.resolve("redis");
        Client user;
        try (Site.Change pause = site.pauseSync()) {
            user = thumbed(blog);
            FileUtils.copyDirectory(redis.dataDirectory().toFile(), copy.toFile());
        }
        Client other = thumbed(blog);
        site.awaitSynced();
        user.unthumb(blog).expect(200);
        site.awaitSynced();

        site.platform().down(services());
        redis.stop();
        FileUtils.deleteDirectory(redis.dataDirectory().toFile());
        FileUtils.moveDirectory(copy.toFile(), redis.dataDirectory().toFile());
        redis.start();
        try (Jedis old = site.redis()) {
            assertThat(old.zscore(
                            FaultTest.KEYS.open(FaultTest.KEYS.partitions().of(user.id())), user.id() + ":" + blog))
                    .as("the old thumb that the sync would replay")
                    .isNotNull();
            old.flushAll();
        }
        site.platform().up();

        site.awaitSynced();
        assertThat(site.rows(blog)).isOne();
        assertSees(user, blog, false, 1);
        assertSees(other, blog, true, 1);
        assertNoDrift();
    }

    private static Client thumbed(long blog) {
        Client user = site.newUser();
        user.thumb(blog).expect(200);
        return user;
    }

    private static void block(Client user) {
        site.admin().put("/api/admin/users/" + user.id() + "/block").expect(204);
        Site.await().untilAsserted(() -> user.thumb(Site.freshId()).expectProblem(403, "blocked"));
    }

    private static void assertSees(Client user, long blog, boolean thumbed, long count) {
        assertThat(user.state(blog).toString()).contains("\"thumbed\":" + thumbed, "\"count\":" + count + "}");
    }

    private static void assertNoDrift() {
        assertThat(site.admin()
                        .post("/api/admin/jobs/reconcile", null)
                        .expect(200)
                        .body())
                .contains("no drift");
    }

    private static List<Member> services() {
        return Stream.of("gateway", "thumb-service", "job-executor", "blog-service")
                .flatMap(name -> site.members(name).stream())
                .toList();
    }

    private static ProcessBuilder client(String program, String... arguments) {
        Platform platform = site.platform();
        Path found = Programs.find(
                        List.of(program),
                        PlatformOptions.variable("THUMBS_SERVER_BIN")
                                .map(Path::of)
                                .orElse(null))
                .orElseThrow();
        ProcessBuilder command = new ProcessBuilder(
                found.toString(),
                "--no-defaults",
                "--host=127.0.0.1",
                "--port=" + platform.member("mysql").port(),
                "--user=" + platform.dbUser());
        command.command().addAll(List.of(arguments));
        command.environment().put("MYSQL_PWD", platform.secret(Secret.DB));
        return command;
    }
}
