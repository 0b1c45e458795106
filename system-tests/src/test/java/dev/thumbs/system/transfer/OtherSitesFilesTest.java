package dev.thumbs.system.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Programs;
import dev.thumbs.deploy.platform.Secret;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Files as another site's database has them: its own format, names, columns and repeats. */
class OtherSitesFilesTest extends TransferCommands {

    @Test
    void whatMysqlsClientWritesIsNeverMisread() throws Exception {
        Path dump = mysqlBatch("""
                SELECT %d id, 7 author_id, '"Best monitor' title, 'one\\r\\ntwo\\t\\\\' content, NULL created_at
                UNION ALL SELECT %d, 7, 'Dell 27"', NULL, NULL
                UNION ALL SELECT %d, 7, NULL, '你好', '2024-01-13 10:00:00'
                """.formatted(blog, blog + 1, blog + 2));

        Result refused = thumbs("import", "--blogs", dump);
        assertThat(refused.status()).as(refused.output()).isOne();
        assertThat(refused.output()).contains("--format mysql");
        site.admin().get("/api/blogs/" + blog).expect(404);

        succeed("import", "--blogs", dump, "--format", "mysql");
        assertThat(titleAndContent(blog)).containsExactly("\"Best monitor", "one\r\ntwo\t\\");
        assertThat(titleAndContent(blog + 1)).containsExactly("Dell 27\"", "");
        assertThat(titleAndContent(blog + 2)).containsExactly("", "你好");
    }

    @Test
    void ignoredColumnsAreNamedAndOneLikeStatusStopsTheImportUntilTheUserDecides() throws IOException {
        long known = site.newBlog();
        Path likes = file("id,user_id,blog_id,thumbed_at,status,ip\n"
                + "1,%d,%d,,1,a\n2,%d,%2$d,,0,b\n".formatted(user, known, user + 1));

        Result refused = thumbs("import", "--thumbs", likes);
        assertThat(refused.status()).as(refused.output()).isOne();
        assertThat(refused.output()).contains("ignored: status.", "--where", "--ignore");
        assertThat(thumbs("import", "--thumbs", likes, "--where", "status=yes").output())
                .contains("none of the 2 rows");
        site.awaitSynced();
        assertThat(site.rows(known)).isZero();

        assertThat(thumbs("import", "--thumbs", likes, "--where", "status=1").output())
                .contains("Ignoring these columns: id, ip", "Left out 1 rows", "Imported 1 thumbs");
        assertThat(site.user(user).state(known).get("thumbed").asBoolean()).isTrue();
        assertThat(site.rows(known)).isOne();

        succeed("import", "--thumbs", likes, "--ignore", "status");
        assertThat(site.rows(known)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 6_000})
    void aPairThatIsThereTwiceKeepsTheTimeOfItsFirstGoodRow(int rowsBetween) throws Exception {
        long known = site.newBlog();
        String pair = user + "," + known;
        Path likes = file(THUMBS + pair + ",2999-01-01\n" + pair + ",2024-01-01\n"
                + rows(LongStream.rangeClosed(user + 1, user + rowsBetween), known) + pair + ",2024-06-01\n");
        site.awaitSynced();

        FutureTask<Result> importing = new FutureTask<>(() -> thumbs("import", "--thumbs", likes));
        try (Site.Change paused = site.pauseSync()) {
            new Thread(importing).start();
            await().until(() -> site.syncStatus().get("pending").asLong() > rowsBetween);
        }

        assertThat(importing.get().output()).contains("1 rejected", "line 2");
        assertThat(site.user(user).get("/api/users/me/thumbs").items())
                .extracting(item -> item.get("thumbedAt").asString())
                .containsExactly("2024-01-01T00:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({"csv, GBK", "mysql, GBK", "postgres, UTF-8", "csv, UTF-16"})
    void aMendedRejectsFileIsImportedWithTheSameOptions(String format, Charset encoding) throws IOException {
        Path posts = folder.resolve("posts.tsv");
        Path rejects = folder.resolve("posts.rejects.csv");
        Files.writeString(posts, """
                编号\tauthor_id\t标题\tcontent\tcreated_at\t状态\tviews
                %d\tnobody\t你好\t世界\t\t公开\t5
                %d\t7\t草稿\t\t\t草稿\t0
                """.formatted(blog, blog + 1), encoding);
        String options = "--format %s --encoding %s --column id=编号 --column title=标题 --where 状态=公开 --ignore views"
                .formatted(format, encoding);

        assertThat(importBlogs(posts, options).output()).contains("1 rejected");
        Files.writeString(rejects, Files.readString(rejects, encoding).replace("nobody", "7"), encoding);
        Result again = importBlogs(rejects, options);

        assertThat(again.status()).as(again.output()).isZero();
        assertThat(titleAndContent(blog)).containsExactly("你好", "世界");
        site.admin().get("/api/blogs/" + (blog + 1)).expect(404);
    }

    @Test
    void aBlockedUsersRowIsRejectedAndTheOthersAreImported() throws IOException {
        long known = site.newBlog();
        site.admin().put("/api/admin/users/" + user + "/block").expect(204);
        await().until(() -> site.user(user).thumb(blog).status() == 403);

        Result result = thumbs("import", "--thumbs", file(THUMBS + rows(LongStream.of(user, user + 1), known)));

        assertThat(result.output()).contains("Imported 1 thumbs", "1 rejected", "line 2", "blocked");
        assertThat(site.rows(known)).isOne();
    }

    private Result importBlogs(Path file, String options) {
        return thumbs(Stream.concat(Stream.of("import", "--blogs", file), Stream.of(options.split(" ", -1)))
                .toArray());
    }

    private List<String> titleAndContent(long id) {
        JsonNode stored = site.admin().get("/api/blogs/" + id).expect(200).json();
        return List.of(stored.get("title").asString(""), stored.get("content").asString(""));
    }

    private Path mysqlBatch(String query) throws IOException, InterruptedException {
        URI server = URI.create(site.platform().jdbcUrl().substring("jdbc:".length()));
        Path dump = folder.resolve("dump.tsv");
        ProcessBuilder client = new ProcessBuilder(
                        Programs.find(List.of("mariadb", "mysql"), null)
                                .orElseThrow()
                                .toString(),
                        "--no-defaults",
                        "--batch",
                        "--default-character-set=utf8mb4",
                        "--host=" + server.getHost(),
                        "--port=" + server.getPort(),
                        "--user=" + site.platform().dbUser())
                .redirectInput(Files.writeString(folder.resolve("query.sql"), query, UTF_8)
                        .toFile())
                .redirectOutput(dump.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        client.environment().put("MYSQL_PWD", site.platform().secret(Secret.DB));
        assertThat(client.start().waitFor()).isZero();
        return dump;
    }
}
