package dev.thumbs.system.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The gateway's list of blocked users and ended tokens, when its source is away or goes back. */
class RestrictionListTest extends AccountTest {

    @Test
    void whenMysqlGoesBackAndItsCounterCatchesUpTheListIsReadAgainWithNoGap() throws SQLException {
        long blog = site.newBlog();
        List<Client> crowd = blockBySql(2500);
        Client always = block(site.newUser());
        long version = version();
        Client lost = block(site.newUser());
        Client missed = site.newUser();

        // As a replica would be that lacked the last block, and has since given its version to another.
        inOneTransaction(
                "DELETE FROM restriction WHERE version > " + version,
                "DELETE FROM restriction_mark WHERE version > " + version,
                "INSERT INTO restriction (user_id, state, version) VALUES (%d, 'BLOCKED', %d)"
                        .formatted(missed.id(), version + 1),
                "INSERT INTO restriction_mark (version, mark) VALUES (%d, %d)".formatted(version + 1, Site.freshId()));

        await().pollInterval(Duration.ofMillis(20)).until(() -> {
            assertThat(always.thumb(blog).status()).isIn(403, 429);
            return missed.thumb(blog).status() == 403;
        });
        await().untilAsserted(() -> lost.thumb(blog).expect(200));
        crowd.forEach(user -> user.thumb(blog).expectProblem(403, "blocked"));
    }

    @Test
    @Tag("slow")
    void aGatewayThatStartsWhileBlogServiceIsAwayTakesThumbsButNoneOfABlockedUser() {
        long blog = site.newBlog();
        Client signedOut = site.newUser();
        signedOut.delete("/api/sessions").expect(204);
        Client blocked = block(site.newUser());
        site.members("thumb-service")
                .forEach(copy -> await().untilAsserted(() -> assertThat(site.internal(copy)
                                .get("/internal/restrictions")
                                .body())
                        .contains(Long.toString(blocked.id()))));
        Client user = site.newUser();

        whileBlogServiceIsAway(() -> {
            site.platform().member("gateway").restart();

            await().untilAsserted(() -> assertThat(user.thumb(blog).status()).isIn(200, 202));
            blocked.thumb(blog).expectProblem(403, "blocked");
            signedOut.thumb(blog).expectProblem(401, "invalid_token");
        });

        site.awaitSynced();
        assertThat(site.rows(blog)).isOne();
        block(user);
    }

    @Test
    @Tag("slow")
    void whenNoRunningProcessHasTheListNoThumbIsTaken() {
        long blog = site.newBlog();
        Client blocked = block(site.newUser());

        whileBlogServiceIsAway(() -> {
            site.members("thumb-service").forEach(Member::restart);
            site.platform().member("gateway").restart();
            await().untilAsserted(() -> site.admin().get("/api/admin/sync").expect(200));

            blocked.thumb(blog).expectProblem(503, "service_unavailable");
        });

        await().untilAsserted(() -> blocked.thumb(blog).expectProblem(403, "blocked"));
        site.newUser().thumb(blog).expect(200);
        site.awaitSynced();
        assertThat(site.rows(blog)).isOne();
    }

    private void whileBlogServiceIsAway(Runnable test) {
        Member blogService = site.platform().member("blog-service");
        blogService.kill();
        try {
            test.run();
        } finally {
            blogService.start();
            site.platform().awaitRoutes();
        }
    }

    private Client block(Client user) {
        site.admin().put("/api/admin/users/" + user.id() + "/block").expect(204);
        await().untilAsserted(() -> user.thumb(1).expectProblem(403, "blocked"));
        return user;
    }

    /** Makes the list longer than one page, and answers the first and the last of these users. */
    private List<Client> blockBySql(int count) throws SQLException {
        long first = Site.freshId();
        long version = version();
        String rows = LongStream.range(0, count)
                .mapToObj(i -> "(%d, 'BLOCKED', %d)".formatted(first + i, version + 1 + i))
                .collect(Collectors.joining(","));
        inOneTransaction(
                "UPDATE counter SET number = number + " + count + " WHERE name = 'RESTRICTIONS'",
                "INSERT INTO restriction (user_id, state, version) VALUES " + rows);
        return Stream.of(first, first + count - 1).map(site::user).toList();
    }

    private long version() {
        return site.sql()
                .sql("SELECT number FROM counter WHERE name = 'RESTRICTIONS'")
                .query(Long.class)
                .single();
    }

    private void inOneTransaction(String... statements) throws SQLException {
        try (Connection connection = site.platform().connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            for (String sql : statements) {
                statement.execute(sql);
            }
            connection.commit();
        }
    }
}
