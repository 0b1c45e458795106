package dev.thumbs.deploy.transfer;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.thumbs.deploy.platform.PlatformException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Reads a file's rows once, in batches of bounded size. */
final class CsvFile {

    /** Also the most that one field may have, so that a quote that never closes can't swallow the file. */
    private static final int BATCH_CHARACTERS = 400_000;

    private final Kind kind;
    private final Header header;
    private final Iterator<CsvRecord> records;
    private long lastLine;

    /** A byte-order mark overrules {@code encoding}. */
    CsvFile(InputStream bytes, Charset encoding, Kind kind) throws IOException {
        this.kind = kind;
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : encoding;
        BufferedReader text = new BufferedReader(new InputStreamReader(marked, charset.newDecoder()));
        header = Header.find(text, kind);
        lastLine = header.line();
        records = CsvReader.builder()
                .fieldSeparator(header.separator())
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(header.isPadded())
                .allowUnclosedQuote(false)
                .maxBufferSize(BATCH_CHARACTERS)
                .ofCsvRecord(text)
                .iterator();
    }

    /** Empty at the end. Blank rows and repeats of the header are left out. */
    List<Row> nextBatch() throws IOException {
        List<Row> rows = new ArrayList<>();
        try {
            for (int size = 0; size < BATCH_CHARACTERS && rows.size() < kind.batchRows && records.hasNext(); ) {
                CsvRecord record = records.next();
                List<String> fields = record.getFields();
                lastLine = header.line() + record.getStartingLineNumber();
                if (!Header.isBlank(fields) && !fields.equals(header.names())) {
                    Row row = header.row(lastLine, fields);
                    rows.add(row);
                    size += row.characters();
                }
            }
        } catch (CsvParseException e) {
            throw new PlatformException(
                    "the row after the one at line " + lastLine + " has a quote that is not doubled or never closes,"
                            + " or is far too long",
                    e);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return rows;
    }
}
