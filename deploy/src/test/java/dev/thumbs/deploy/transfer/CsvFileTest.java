package dev.thumbs.deploy.transfer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFileTest {

    private static final String HEADER = "user_id,blog_id,thumbed_at\n";
    private static final CsvFile.Layout LAYOUT = new CsvFile.Layout(Format.CSV, UTF_8, false, Kind.THUMBS.header());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "user_id,blog_id,thumbed_at\n1,2,3",
                "\uFEFF\"User ID\";\"BLOG_ID\";thumbedAt\r\n1;2;3\r\n;;\r\n",
                "sep=;\rOur \"likes\", 2024\r\rthumbed_at\tnote\tblog_id\tuser_id\r\r3\tx\t2\t1\r",
                "user_id, blog_id, thumbed_at\n1, \"2\", 3\n",
                "user_id|blog_id|thumbed_at\n1|2|3||\nuser_id|blog_id|thumbed_at\n"
            })
    void readsTheSameRowFromAnyLayout(String text) throws IOException {
        assertThat(rows(text)).singleElement().satisfies(row -> {
            assertThat(row.cells()).containsExactly("1", "2", "3");
            assertThat(row.flaw()).isNull();
        });
    }

    @Test
    void followsAByteOrderMarkAndRefusesOtherEncodings() throws IOException {
        assertThat(rows((HEADER + "1,2,é").getBytes(UTF_16)).get(0).cells()).contains("é");
        assertThatThrownBy(() -> rows((HEADER + "1,2,3\n".repeat(4_000) + "1,2,é\n").getBytes(ISO_8859_1)))
                .isInstanceOf(CharacterCodingException.class);
    }

    @Test
    void countsLinesAsAnEditorDoes() throws IOException {
        assertThat(rows("Title\r\n" + HEADER + "\r\n1,2,\"a\nb\"\n1,2,3"))
                .extracting(Row::line)
                .containsExactly(4L, 6L);
    }

    @Test
    void marksRowsOfAnotherShape() throws IOException {
        assertThat(rows(HEADER + "1,2\n1,2,3,4"))
                .extracting(Row::flaw)
                .containsExactly("the row has 2 fields and the header 3", "the row has 4 fields and the header 3");
    }

    @Test
    void aCommaInAnUnquotedTitleIsNotTakenForAnEmptyLastColumn() throws IOException {
        byte[] file = "id,author_id,title,content,created_at\n1,2,Hello, world,,".getBytes(UTF_8);

        assertThat(new CsvFile(new ByteArrayInputStream(file), UTF_8, null, Kind.BLOGS, Kind.BLOGS.header())
                        .nextBatch())
                .extracting(Row::flaw)
                .containsExactly("the row has 6 fields and the header 5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,2", "1,2,,4"})
    void aMisshapenRowIsRefusedAgainFromTheRejectsFile(String line, @TempDir Path folder) throws IOException {
        Path file = folder.resolve("rejects.csv");
        Row row = rows(HEADER + line).get(0);
        try (Rejects rejects = new Rejects(file, LAYOUT)) {
            rejects.add(Map.of(row, row.flaw()));
        }
        // A spreadsheet saves the header as wide as the widest row.
        Row again = rows(Files.readString(file).replace("thumbed_at", "thumbed_at,"))
                .get(0);

        assertThatThrownBy(() -> new Items(Kind.THUMBS, new TimeCells(null, null)).of(again))
                .isInstanceOf(BadRow.class)
                .hasMessageContaining("?1");
    }

    @Test
    void namesWhatIsWrongWithAHeader() {
        assertThatThrownBy(() -> rows("user_id,blog_id,liked\n1,2,3")).hasMessageContaining("with thumbed_at:");
        assertThatThrownBy(() -> rows("")).hasMessageContaining("no header");
        assertThatThrownBy(() -> rows("userId," + HEADER)).hasMessageContaining("twice");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100_000})
    void stopsAtAQuoteThatNeverCloses(int moreRows) {
        assertThatThrownBy(() -> rows(HEADER + "1,2,3\n1,2,\"3\n" + "1,2,3\n".repeat(moreRows)))
                .hasMessageContainingAll("line 3", "quote");
    }

    @Test
    void aRejectsFileGivesTheSameItemsThoughItsIdsLookLikeFormulas(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("rejects.csv");
        Row row = rows(HEADER + "=\"1\",'2,2024-03-15").get(0);
        try (Rejects rejects = new Rejects(file, LAYOUT)) {
            rejects.add(Map.of(row, "There is no blog 2."));
        }
        Items items = new Items(Kind.THUMBS, new TimeCells(null, null));

        assertThat(items.of(rows(Files.readAllBytes(file)).get(0)))
                .containsEntry("userId", "1")
                .isEqualTo(items.of(row));
    }

    private static List<Row> rows(String text) throws IOException {
        return rows(text.getBytes(UTF_8));
    }

    private static List<Row> rows(byte[] file) throws IOException {
        return new CsvFile(new ByteArrayInputStream(file), UTF_8, null, Kind.THUMBS, Kind.THUMBS.header()).nextBatch();
    }
}
