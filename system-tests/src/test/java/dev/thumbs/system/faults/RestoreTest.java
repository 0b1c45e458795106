package dev.thumbs.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.cli.Shell;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** Backups and restores as docs/operations.md describes them, on a platform of their own. */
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
    void aRestoreKeepsUnsyncedThumbsAndAllThatWasRevokedEvenIfItIsKilled() throws Exception {
        long blog = site.newBlog();
        Client early = thumbed(blog);
        Client undone = thumbed(blog);
        Client erased = thumbed(blog);
        long erasedBlog = erased.postBlog();
        Client forgiven = site.newUser();
        block(forgiven);
        Client beforeNewPassword = enter("/api/users", "first password");
        String file = folder.resolve("thumbs.sql").toString();
        shell().thumbs("backup", file).succeeded();

        long laterBlog = site.newBlog();
        Client late = thumbed(blog);
        Client blocked = site.newUser();
        undone.unthumb(blog).expect(200);
        block(blocked);
        site.admin().delete("/api/admin/users/" + forgiven.id() + "/block").expect(204);
        site.admin().delete("/api/admin/users/" + erased.id()).expect(202);
        beforeNewPassword
                .put("/api/users/me/password", Map.of("password", "first password", "newPassword", "second password"))
                .expect(200);
        Client signedOut = enter("/api/sessions", "second password");
        signedOut.delete("/api/sessions").expect(204);
        site.awaitSynced();
        site.members("job-executor").forEach(Member::stop);
        Client unsynced = site.newUser();
        assertThat(unsynced.thumb(blog).status()).isIn(200, 202);

        shell().killWhen(out -> out.contains("Replaced the database"), "restore", file);
        assertThat(shell().thumbs("up").failed()).contains("thumbs restore");
        assertThat(shell().thumbs("restore", file).succeeded()).contains("1 erasures, 1 blocks, 1 unblocks");

        site.anonymous().get("/api/blogs/" + erasedBlog).expectProblem(404);
        erased.thumb(blog).expectProblem(401, "user_erased");
        blocked.thumb(blog).expectProblem(403, "blocked");
        beforeNewPassword.thumb(blog).expectProblem(401);
        signedOut.thumb(blog).expectProblem(401);
        site.anonymous().post("/api/sessions", account("first password")).expectProblem(401);
        enter("/api/sessions", "second password").unthumb(blog).expect(200);
        site.awaitSynced();
        assertThat(site.rows(blog)).isEqualTo(3);
        Site.await().untilAsserted(() -> {
            Stream.of(early, undone, unsynced).forEach(user -> assertSees(user, blog, true, 3));
            assertSees(late, blog, false, 3);
        });
        site.newUser().thumb(laterBlog).expectProblem(404);
        assertThat(forgiven.thumb(blog).expect(200).json().get("count").asLong())
                .isEqualTo(4);
        assertNoDrift();
    }

    @Test
    void aFileThatIsNoWholeBackupChangesNothing() throws Exception {
        long blog = site.newBlog();
        long gateway = site.platform().member("gateway").pid();
        Path whole = folder.resolve("whole.sql");
        shell().thumbs("backup", whole.toString()).succeeded();
        assertThat(shell().thumbs("backup", whole.toString()).failed()).contains("exists already");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(whole)))
                .isEqualTo("rw-------");
        String dump = Files.readString(whole);
        String end = "\n-- Dump completed\n";
        Map<String, String> messages = Map.of(
                dump.substring(0, dump.length() / 2),
                "cut short",
                "CREATE TABLE other (id INT);" + end,
                "no dump of a Thumbs database",
                "DROP DATABASE thumbs;" + end,
                "denied");

        for (Map.Entry<String, String> bad : messages.entrySet()) {
            Path file = Files.writeString(folder.resolve("bad.sql"), bad.getKey());
            assertThat(shell().thumbs("restore", file.toString()).failed()).contains(bad.getValue());
        }

        assertThat(site.platform().member("gateway").pid()).isEqualTo(gateway);
        site.anonymous().get("/api/blogs/" + blog).expect(200);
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

    private static Shell shell() {
        return Shell.in(site.platform().home()).with("THUMBS_XXL_ADMIN_JAR", "").with("THUMBS_XXL_ADMIN_SCHEMA", "");
    }

    /** Signs up or in. */
    private static Client enter(String path, String password) {
        Reply reply = site.anonymous().post(path, account(password));
        assertThat(reply.status()).as("%s", reply).isIn(200, 201);
        return site.anonymous().withToken(reply.json().get("token").asString());
    }

    private static Map<String, String> account(String password) {
        return Map.of("username", "ada", "password", password);
    }
}
