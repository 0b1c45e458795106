package dev.thumbs.deploy.transfer;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.io.ByteOrderMark;
import org.jspecify.annotations.Nullable;

/**
 * The rows that were not imported, with line and cause. The file exists only if there are any, and can be imported with
 * the same options as its source.
 */
final class Rejects implements AutoCloseable {

    static final List<String> OWN_COLUMNS = List.of("line", "cause");

    /** Spoils the first id of a misshapen row, which would else pass once this file or a spreadsheet has padded it. */
    private static final String MEND_ME = "?";

    private final Path file;
    private final CsvFile.Layout layout;
    private @Nullable CSVPrinter csv;
    private long count;
    private String first = "";

    Rejects(Path file, CsvFile.Layout layout) throws IOException {
        this.file = file;
        this.layout = layout;
        if (Files.isRegularFile(file)) {
            Files.delete(file);
        }
    }

    void add(Map<Row, String> causes) throws IOException {
        if (causes.isEmpty()) {
            return;
        }
        if (csv == null) {
            csv = create();
        }
        for (Map.Entry<Row, String> reject : causes.entrySet()) {
            Row row = reject.getKey();
            csv.printRecord(guarded(List.of("" + row.line(), reject.getValue()), cells(row)));
            if (count++ == 0) {
                first = "line " + row.line() + ": " + reject.getValue();
            }
        }
        csv.flush();
    }

    private CSVPrinter create() throws IOException {
        Writer text = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), layout.charset()));
        if (layout.hasByteOrderMark()) {
            text.write(ByteOrderMark.UTF_BOM);
        }
        CSVPrinter printer = layout.format().standard().print(text);
        printer.printRecord(Stream.concat(OWN_COLUMNS.stream(), layout.columns().stream()));
        return printer;
    }

    private static List<String> cells(Row row) {
        List<String> cells = new ArrayList<>(row.cells());
        if (row.flaw() != null && !cells.get(0).startsWith(MEND_ME)) {
            cells.set(0, MEND_ME + cells.get(0));
        }
        return cells;
    }

    private static List<String> guarded(List<String> own, List<String> cells) {
        return Stream.concat(own.stream(), cells.stream()).map(Formulas::guard).toList();
    }

    long count() {
        return count;
    }

    String summary() {
        return "%,d rejected, listed in %s; the first is %s".formatted(count, file, first.replaceAll("\\p{Cc}", " "));
    }

    @Override
    public void close() throws IOException {
        if (csv != null) {
            csv.close();
        }
    }
}
