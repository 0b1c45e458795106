package dev.thumbs.system.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.blogs.Seeds;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** blog-service on a site's own server, which it is the first to sign in to, by the URL that the manual gives. */
@Tag("slow")
class ServerChecksTest {
    private static ScratchServer server;
    private static Site site;
    private static Member blogService;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        server = new ScratchServer(folder);
        server.run("CREATE DATABASE thumbs");
        site = Site.start(options -> options.executors(1)
                .thumbServices(1)
                .withoutXxlAdmin()
                .property("blog-service", "spring.datasource.url", server.url("thumbs"))
                .property("blog-service", "spring.datasource.password", ScratchServer.PASSWORD));
        blogService = site.platform().member("blog-service");
    }

    @AfterAll
    static void stop() {
        server.close();
        site.close();
    }

    @ParameterizedTest
    @CsvSource({"binlog_format, STATEMENT, ROW", "innodb_flush_log_at_trx_commit, 2, 1", "sync_binlog, 0, 1"})
    void aSettingThatChangesIsNamedInHealthAndThumbsWaitInRedis(String name, String unfit, String fit) {
        long blog = awaitNewBlog();
        server.run("SET GLOBAL " + name + " = " + unfit);
        try {
            Site.await()
                    .untilAsserted(() -> assertThat(health().expect(503).body()).contains(name + " must be"));
            assertThat(site.metric("blog-service", "thumbs_mysql_unfit", "")).isOne();
            Client user = site.newUser();
            Site.await().until(() -> user.thumb(blog).status(), status -> status == 200 || status == 202);
            Site.await().during(Duration.ofSeconds(2)).until(() -> rows(blog) == 0);
        } finally {
            server.run("SET GLOBAL " + name + " = " + fit);
        }
        Site.await().until(() -> rows(blog) == 1 && health().status() == 200);
    }

    @Test
    void anUnfitServerStopsStartUpByName() {
        blogService.kill();
        server.run("SET GLOBAL binlog_format = STATEMENT");
        try {
            assertThatThrownBy(blogService::start).hasMessageContaining("binlog_format must be ROW or MIXED");
        } finally {
            server.run("SET GLOBAL binlog_format = ROW");
            blogService.kill();
            blogService.start();
        }
    }

    @Test
    void noAnswerNamesAnInternalAddressWhileBlogServiceIsAway() {
        long blog = awaitNewBlog();
        Client user = site.newUser();
        blogService.kill();
        try {
            List<Reply> replies = List.of(
                    site.admin().post("/api/admin/thumbs", List.of(Seeds.unthumb(user.id(), blog))),
                    user.post("/api/drops/" + Site.freshId() + "/ticket", null),
                    user.get("/api/drops/" + Site.freshId() + "/claims/me"),
                    user.get("/api/blogs/" + blog));
            replies.forEach(reply -> assertThat(
                            reply.expectProblem(503).json().get("detail").asString())
                    .doesNotContain("127.0.0.1", "http:", "Exception"));
            assertThat(site.admin().post("/api/admin/jobs/warmUp", null).body()).doesNotContain("127.0.0.1", "http:");
        } finally {
            blogService.start();
        }
    }

    @Test
    void anUpgradeOutlastsASlowStepAndAKillAndKeepsTheReleasedCursors() throws SQLException {
        JdbcClient sql = releasedDatabaseWithTwoChanges("thumbs_released");
        blogService.kill();
        site.platform().options().property("blog-service", "spring.datasource.url", server.url("thumbs_released"));
        try {
            try (Connection reader = server.admin("thumbs_released").getConnection()) {
                // An open transaction that has read a table holds up its ALTER.
                reader.setAutoCommit(false);
                reader.createStatement().execute("SELECT * FROM sync_fence");
                blogService.launch();
                Site.await()
                        .atMost(Duration.ofMinutes(3))
                        .until(() -> sql.sql("""
                                SELECT COUNT(*) FROM information_schema.processlist
                                WHERE info LIKE '%ALTER TABLE sync_fence%' AND id <> CONNECTION_ID() AND time > 12""").query(Boolean.class).single());
                assertThat(blogService.isRunning()).isTrue();
                blogService.kill();
            }
            blogService.start();
            awaitNewBlog();

            String afterTheFirstChange = "changes_1" + "_0".repeat(16);
            assertThat(new Seeds(site).changesTo(7, afterTheFirstChange, 1)).containsExactly("-5:6");
        } finally {
            site.platform().options().property("blog-service", "spring.datasource.url", server.url("thumbs"));
            blogService.kill();
            blogService.start();
        }
    }

    private static JdbcClient releasedDatabaseWithTwoChanges(String name) {
        server.run("CREATE DATABASE " + name);
        Flyway.configure().dataSource(server.admin(name)).target("2").load().migrate();
        long now = System.currentTimeMillis();
        ByteBuffer changes = ByteBuffer.allocate(64);
        changes.asLongBuffer().put(new long[] {5, 6, 7, 2 * now + 1, 5, 6, 7, 2 * now});
        JdbcClient sql = server.sql(name);
        sql.sql("INSERT INTO sync_fence VALUES (0, 1, 2)").update();
        sql.sql("INSERT INTO outbox VALUES (0, 0, ?, ?)")
                .params(now, changes.array())
                .update();
        return sql;
    }

    /** An earlier test may have restarted blog-service a moment ago. */
    private static long awaitNewBlog() {
        return Site.await()
                .until(
                        () -> site.newUser().post("/api/blogs", Map.of("title", "A blog", "content", "Text")),
                        reply -> reply.status() == 201)
                .id("id");
    }

    private static long rows(long blog) {
        return server.sql("thumbs")
                .sql("SELECT COUNT(*) FROM thumb WHERE blog_id = ?")
                .param(blog)
                .query(Long.class)
                .single();
    }

    private static Reply health() {
        return site.actuator(blogService).get("/health");
    }
}
