package dev.thumbs.deploy.transfer;

import dev.thumbs.deploy.platform.PlatformException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.TeeReader;
import org.apache.commons.io.output.StringBuilderWriter;
import org.jspecify.annotations.Nullable;

/** Reads a file's rows once, in batches of bounded size. */
final class CsvFile {

    private static final int BATCH_CHARACTERS = 400_000;
    /** A batch and its last row, so that a quote that never closes can't swallow the file. */
    private static final int MOST_CHARACTERS = 1_000_000;

    private static final int READ_AHEAD_CHARACTERS = 16_384;

    /** What a rejects file must have in common with its source, to be imported with the same options. */
    record Layout(Format format, Charset charset, boolean hasByteOrderMark, List<String> columns) {}

    private final Kind kind;
    private final Layout layout;
    private final Header header;
    private final @Nullable DumpSigns dumpSigns;
    private final Escapes escapes;
    /** What has been read for the present batch. */
    private final StringBuilder raw = new StringBuilder();

    private final CSVParser parser;
    private final Iterator<CSVRecord> records;

    /**
     * @param encoding overruled by a byte-order mark
     * @param given null if the user named no format
     * @param columns the names of those to take, beginning with the kind's
     */
    CsvFile(InputStream bytes, Charset encoding, @Nullable Format given, Kind kind, List<String> columns)
            throws IOException {
        this.kind = kind;
        Format format = Objects.requireNonNullElse(given, Format.CSV);
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : encoding;
        layout = new Layout(format, charset, marked.hasBOM(), columns);
        BufferedReader text = new BufferedReader(new InputStreamReader(marked, charset.newDecoder()));
        header = Header.find(text, format, kind, columns);
        dumpSigns = given == null && !header.isOfRejects() ? new DumpSigns(header, kind) : null;
        escapes = new Escapes(text);
        parser = format.forRowsUnder(header).parse(recorded(format == Format.CSV ? text : escapes));
        records = parser.iterator();
    }

    Header header() {
        return header;
    }

    Layout layout() {
        return layout;
    }

    /** Empty at the end. Blank rows and repeats of the header are left out. */
    List<Row> nextBatch() throws IOException {
        List<Row> rows = new ArrayList<>();
        while (rows.isEmpty() || (raw.length() < BATCH_CHARACTERS && rows.size() < kind.batchRows)) {
            long line = header.line() + parser.getCurrentLineNumber() + 1;
            List<String> fields = nextRecord(line);
            if (fields == null) {
                break;
            } else if (!Header.isBlank(fields) && !fields.equals(header.names())) {
                rows.add(header.row(line, fields, kind));
            } else if (rows.isEmpty() && raw.length() > BATCH_CHARACTERS) {
                forgetRawText();
            }
        }
        if (dumpSigns != null) {
            dumpSigns.checkBatch(rows, raw);
        }
        forgetRawText();
        return rows.stream().map(row -> row.with(this::decode)).toList();
    }

    private @Nullable List<String> nextRecord(long line) throws IOException {
        try {
            if (!records.hasNext()) {
                return null;
            }
            List<String> fields = records.next().stream()
                    .map(field -> Objects.requireNonNullElse(field, ""))
                    .toList();
            if (dumpSigns != null) {
                dumpSigns.checkFields(line, fields);
            }
            return fields;
        } catch (UncheckedIOException e) {
            if (!(e.getCause() instanceof CSVException)) {
                throw e.getCause();
            }
            throw new PlatformException(
                    "the row at line " + line + " has a quote that is not doubled or never closes, or is far too long"
                            + (layout.format() == Format.CSV ? ". Mend it, or " + DumpSigns.ADVICE : ""),
                    e);
        }
    }

    private String decode(String cell) {
        if (layout.format() == Format.CSV || header.isOfRejects()) {
            return Formulas.unguard(cell);
        }
        // mysql --batch writes null and the text NULL alike. INTO OUTFILE writes \N, and so NULL only for the text.
        return layout.format() == Format.MYSQL && cell.equals("NULL") && !escapes.sawNull() ? "" : cell;
    }

    /** Keeps the last lines, which the parser has read ahead. */
    private void forgetRawText() {
        int end = raw.length() - READ_AHEAD_CHARACTERS;
        raw.delete(0, Math.max(raw.lastIndexOf("\n", end), raw.lastIndexOf("\r", end)) + 1);
    }

    private Reader recorded(Reader text) {
        return new TeeReader(text, new StringBuilderWriter(raw)) {
            @Override
            protected void beforeRead(int length) throws CSVException {
                if (raw.length() > MOST_CHARACTERS) {
                    throw new CSVException("The row is too long");
                }
            }
        };
    }
}
