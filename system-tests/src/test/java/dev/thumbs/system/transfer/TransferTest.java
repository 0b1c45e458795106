package dev.thumbs.system.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import tools.jackson.databind.JsonNode;

class TransferTest extends TransferCommands {

    @Test
    void aSpreadsheetsFilesKeepTheirIdsAndTimesAndCacheNoUser() throws IOException {
        Path blogs = file("\uFEFFOur posts\r\nTitle;ID;Author ID;Content;Created At\r\n;;;;\r\n"
                + "Grüße;%d;%d;\"a;b\r\nc\";15.03.2024 14:04\r\n".formatted(blog, user));
        Path thumbs = file("blogId\tuserId\tthumbedAt\n%d\t%d\t2024-03-16 10:00:00.123+02\n".formatted(blog, user));

        succeed("import", "--blogs", blogs, "--zone", "Europe/Berlin");
        succeed("import", "--thumbs", thumbs);

        assertThat(site.rows(blog)).isOne();
        try (Jedis redis = site.redis()) {
            assertThat(redis.keys("*:u:" + user)).isEmpty();
        }
        JsonNode stored = site.admin().get("/api/blogs/" + blog).expect(200).json();
        assertThat(Stream.of("authorId", "title", "content", "createdAt")
                        .map(name -> stored.get(name).asString()))
                .containsExactly("" + user, "Grüße", "a;b\r\nc", "2024-03-15T13:04:00Z");
        assertThat(site.user(user).get("/api/users/me/thumbs").items())
                .extracting(item -> item.get("thumbedAt").asString())
                .containsExactly("2024-03-16T08:00:00.123Z");
    }

    @Test
    void badRowsGoToARejectsFileThatCanBeMendedAndImported() throws IOException {
        long known = site.newBlog();
        Path rejects = folder.resolve("likes.rejects.csv");
        Path likes = Files.writeString(folder.resolve("likes.csv"), THUMBS + """
                %1$d,%2$d,2024-01-13
                1.23E+18,%2$d,2024-01-13
                %1$d,%3$d,2024-01-13

                =1+1,%2$d,2024-01-13
                %3$d,%2$d,01/02/2024
                """.formatted(user, known, blog));

        Result result = thumbs("import", "--thumbs", likes);

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.output()).contains("Imported 1 thumbs", "4 rejected", rejects.toString());
        assertThat(site.rows(known)).isOne();
        assertThat(Files.readAllLines(rejects))
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("line,cause,user_id,blog_id,thumbed_at"),
                        line -> assertThat(line).startsWith("3,").contains("rounded"),
                        line -> assertThat(line).startsWith("4,").contains("no blog " + blog),
                        line -> assertThat(line).startsWith("6,").contains(",'=1+1,"),
                        line -> assertThat(line).startsWith("7,").contains("--date-order"));

        assertThat(thumbs("import", "--thumbs", rejects, "--date-order", "dmy").output())
                .contains("3 rejected");
        assertThat(site.rows(known)).isEqualTo(2);
    }

    @Test
    void aColumnOfRoundedIdsImportsNothing() throws IOException {
        long known = site.newBlog();
        Path rounded =
                file(THUMBS + rows(LongStream.range(0, 5).map(n -> user / 10_000 * 1_000_000 + n * 10_000), known));

        assertThat(thumbs("import", "--thumbs", rounded).output()).contains("user_id", "--round-ids");
        site.awaitSynced();
        assertThat(site.rows(known)).isZero();

        succeed("import", "--thumbs", rounded, "--round-ids");
        assertThat(site.rows(known)).isEqualTo(5);
    }

    @Test
    void anExportHoldsNoFormulaAndImportingItChangesNothing() throws IOException {
        long tricky = site.newUser().postBlog("=SUM(A1)", "'=kept\n- a \"list\";@x, 你好 😀");
        site.user(user).thumb(tricky).expect(200);
        succeed("import", "--blogs", file(BLOGS + blog + "," + user + ",,,\n"));
        String expected = "'=SUM(A1),\"''=kept\n'- a \"\"list\"\";'@x, 你好 😀\"";

        String blogs = export("--blogs");
        String thumbs = export("--thumbs");
        assertThat(blogs).startsWith(BLOGS).contains(expected, "\n" + blog + "," + user + ",,,20");
        assertThat(thumbs).startsWith(THUMBS).contains("\n" + user + "," + tricky + ",20");

        // Other tests share this platform, so only this test's rows go back in.
        int start = blogs.indexOf("\n" + tricky + ",") + 1;
        String blogRow = blogs.substring(start, blogs.indexOf("Z\n", start) + 2);
        String thumbRow = thumbs.lines()
                .filter(line -> line.startsWith(user + ","))
                .findFirst()
                .orElseThrow();
        succeed("import", "--blogs", file(BLOGS + blogRow));
        succeed("import", "--thumbs", file(THUMBS + thumbRow));

        assertThat(export("--blogs")).contains(blogRow);
        assertThat(export("--thumbs")).containsOnlyOnce(thumbRow);
        assertThat(site.admin().get("/api/blogs/" + tricky).json().get("title").asString())
                .isEqualTo("=SUM(A1)");
    }

    @Test
    void anImportWaitsForTheSyncAndCanBeInterruptedAndRepeated() throws Exception {
        long known = site.newBlog();
        Path large = file(THUMBS + rows(LongStream.range(user, user + 12_000), known));
        FutureTask<Result> interrupted =
                new FutureTask<>(() -> thumbs("import", "--thumbs", large, "--max-backlog", 100));
        site.awaitSynced();

        Site.Change pause = site.pauseSync();
        try (pause) {
            Thread importer = new Thread(interrupted);
            importer.start();
            await().until(() -> pending() >= 5_000);
            site.newUser().thumb(known).expect(200);
            await().during(Duration.ofSeconds(2)).until(() -> pending() < 10_000);
            importer.interrupt();
            assertThat(interrupted.get().status()).isOne();
        }
        succeed("import", "--thumbs", large);

        assertThat(site.rows(known)).isEqualTo(12_001);
        assertThat(export("--thumbs").lines().filter(line -> line.contains("," + known + ",")))
                .hasSize(12_001);
        await().until(() -> site.admin().state(known).get("count").asLong() == 12_001);
    }

    @Test
    void longBlogsGoInSeveralRequestsAndOneThatIsTooLongIsRejected() throws IOException {
        String rows = LongStream.range(0, 40)
                .mapToObj(n -> (blog + n) + "," + user + ",Long," + "字".repeat(n == 20 ? 60_000 : 45_000) + ",\n")
                .collect(Collectors.joining());

        assertThat(thumbs("import", "--blogs", file(BLOGS + rows)).output())
                .contains("Imported 39 blogs", "line 22: content");
        assertThat(export("--blogs").lines().filter(line -> line.contains("," + user + ",Long,")))
                .hasSize(39);
    }

    @Test
    void aFailedCommandNamesItsCauseAndLeavesFilesAlone() throws IOException {
        Path kept = file(THUMBS);

        Result forbidden = run(site.newUser().token(), "export", "--thumbs", kept);
        assertThat(forbidden.status()).isOne();
        assertThat(forbidden.output()).contains("403").hasLineCount(1);
        assertThat(thumbs("import", "--thumbs", kept, "--rejects", kept).output())
                .contains("--rejects");
        assertThat(thumbs("import", "--blogs", kept).output())
                .contains("no header")
                .hasLineCount(1);
        assertThat(thumbs("import", "--blogs", folder.resolve("none.csv")).output())
                .contains("can't read", "none.csv");
        assertThat(kept).hasContent(THUMBS);
    }

    private long pending() {
        return site.syncStatus().get("pending").asLong();
    }
}
