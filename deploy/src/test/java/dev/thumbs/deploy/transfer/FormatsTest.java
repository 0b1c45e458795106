package dev.thumbs.deploy.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The resources hold one table, {@link #TABLE}, as written by PostgreSQL 15 and by MySQL 8.4. MariaDB 10.11 wrote the
 * same bytes as MySQL.
 */
class FormatsTest {

    static final List<String> FILES = List.of(
            "mysql-batch",
            "mysql-batch-no-header",
            "mysql-outfile",
            "mysql-outfile-header",
            "mysql-outfile-commas",
            "mysql-outfile-enclosed",
            "mysql-outfile-optionally-enclosed",
            "postgres-copy",
            "postgres-copy-header");

    private static final List<List<String>> TABLE = List.of(
            List.of("1", "\"Best monitor", "plain", "2024-01-01T10:00:00Z"),
            List.of("2", "Dell 27\"", "plain", "2024-01-02T10:00:00Z"),
            List.of("3", "", "", ""),
            List.of("4", "\"Quoted\"", "one\r\ntwo\tthree\nfour, five", "2024-01-04T10:00:00Z"),
            List.of("5", "C:\\new\\0\\v", "ends with \\", "2024-01-05T10:00:00Z"),
            List.of("6", "\\N", "a\u000Bb\rc", "2024-01-06T10:00:00Z"),
            List.of("7", "'=1+1", "你好 😀", "2024-01-07T10:00:00Z"));

    private static final String TABS = "id\tauthor_id\ttitle\tcontent\tcreated_at\n";
    private static final String COMMAS = "id,author_id,title,content,created_at\n";

    @ParameterizedTest
    @FieldSource("FILES")
    void readsWhatTheDatabasesWrite(String name) throws IOException {
        Format format = name.startsWith("mysql") ? Format.MYSQL : Format.POSTGRES;

        assertThat(blogs(open(resource(name), format))).isEqualTo(TABLE);
    }

    @ParameterizedTest
    @FieldSource("FILES")
    void withoutAFormatItAsksForOne(String name) {
        assertThatThrownBy(() -> blogs(open(resource(name), null))).hasMessageContaining("--format mysql");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                TABS + "1\t7\t\"Best monitor\ta\t\n2\t7\tDell 27\"\tb\t\n",
                TABS + "1\t7\t\"Quoted\"\ta\t\n",
                TABS + "1\t7\t\"Quoted\" at first\ta\t\n",
                TABS + "1\t7\tNULL\ta\t\n",
                TABS + "1\t7\ta\tone\\ntwo\t\n",
                TABS + "1\t7\ta\tone\\\ntwo\t\n",
                COMMAS + "1,7,\\N,a,\n",
                COMMAS + "1,7,a,one\\, two,\n",
                COMMAS + "1,7,\"a\",\"one\\\ntwo\",\"2024-01-01 10:00:00\"\n"
            })
    void eachSignAloneIsEnough(String text) {
        assertThatThrownBy(() -> blogs(open(text, null))).hasMessageContaining("--format mysql");
    }

    @Test
    void aSignIsFoundWhereverABatchEnds() {
        for (int before = Kind.BLOGS.batchRows - 2; before < Kind.BLOGS.batchRows + 2; before++) {
            String text = COMMAS + "1,7,a,b,\n".repeat(before) + "1,7,a,one\\, two,\n";
            assertThatThrownBy(() -> blogs(open(text, null))).hasMessageContaining("--format mysql");
        }
    }

    @Test
    void aQuotedTimeInsideATextDoesNotMakeAFileEnclosed() throws IOException {
        String text = resource("mysql-batch") + "8\t7\tSQL\tVALUES (1,\"2026-05-01 12:00:00\",2)\tNULL\n";

        assertThat(blogs(open(text, Format.MYSQL))).hasSize(8).containsAll(TABLE);
    }

    @Test
    void ordinaryCsvNeedsNoFormat() throws IOException {
        assertThat(blogs(open(COMMAS + "1,7,NULL,\"C:\\new \\\n\\\\ \\\"\"\",\n", null)))
                .containsExactly(List.of("1", "NULL", "C:\\new \\\n\\\\ \\\"", ""));
        assertThat(blogs(open(TABS + "1\t7\t\"Say \"\"hi\"\"\"\t\"one\ntwo\"\t\n", null)))
                .containsExactly(List.of("1", "Say \"hi\"", "one\ntwo", ""));
    }

    @ParameterizedTest
    @CsvSource({"CSV, b, NULL", "MYSQL, b, ''", "MYSQL, \\N, NULL", "POSTGRES, b, NULL"})
    void theWordNullIsNullOnlyWhereMysqlsClientMayHaveWrittenIt(Format format, String content, String title)
            throws IOException {
        assertThat(blogs(open(TABS + "1\t7\tNULL\t" + content + "\t\n", format)).get(0))
                .startsWith("1", title);
    }

    @ParameterizedTest
    @EnumSource
    void aRejectsFileHoldsTheSameRowsInItsSourcesFormatAndEncoding(Format format, @TempDir Path folder)
            throws IOException {
        Path path = folder.resolve("rejects.csv");
        Charset encoding = Charset.forName("GB18030");
        try (Rejects rejects = new Rejects(path, new CsvFile.Layout(format, encoding, false, Kind.BLOGS.header()))) {
            for (Row row : open(resource("mysql-batch"), Format.MYSQL).nextBatch()) {
                rejects.add(Map.of(row, "a \"cause\"\twith\nanything \\"));
            }
        }

        InputStream again = new ByteArrayInputStream(Files.readAllBytes(path));
        assertThat(blogs(new CsvFile(again, encoding, format, Kind.BLOGS, Kind.BLOGS.header())))
                .isEqualTo(TABLE);
    }

    private static String resource(String name) throws IOException {
        try (InputStream bytes = Objects.requireNonNull(FormatsTest.class.getResourceAsStream(name + ".txt"))) {
            return new String(bytes.readAllBytes(), UTF_8);
        }
    }

    private static CsvFile open(String text, @Nullable Format format) throws IOException {
        InputStream bytes = new ByteArrayInputStream(text.getBytes(UTF_8));
        return new CsvFile(bytes, UTF_8, format, Kind.BLOGS, Kind.BLOGS.header());
    }

    private static List<List<String>> blogs(CsvFile file) throws IOException {
        Items items = new Items(Kind.BLOGS, new TimeCells(null, null));
        List<List<String>> blogs = new ArrayList<>();
        for (List<Row> rows = file.nextBatch(); !rows.isEmpty(); rows = file.nextBatch()) {
            rows.stream()
                    .map(items::of)
                    .forEach(item -> blogs.add(List.of("id", "title", "content", "createdAt").stream()
                            .map(member -> item.getOrDefault(member, "").toString())
                            .toList()));
        }
        return blogs;
    }
}
