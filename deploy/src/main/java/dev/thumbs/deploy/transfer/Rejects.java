package dev.thumbs.deploy.transfer;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that were not imported, with line and cause. The file exists only if there are any, and can be imported. */
final class Rejects implements AutoCloseable {

    /** Spoils the first id of a misshapen row, which would else pass once this file or a spreadsheet has padded it. */
    private static final String MEND_ME = "?";

    private final Path file;
    private final Kind kind;
    private @Nullable CsvWriter csv;
    private long count;
    private String first = "";

    Rejects(Path file, Kind kind) throws IOException {
        this.file = file;
        this.kind = kind;
        if (Files.isRegularFile(file)) {
            Files.delete(file);
        }
    }

    void add(Map<Row, String> causes) throws IOException {
        if (causes.isEmpty()) {
            return;
        }
        if (csv == null) {
            csv = CsvWriter.builder().build(file).writeRecord(record("line", "cause", kind.header()));
        }
        for (Map.Entry<Row, String> reject : causes.entrySet()) {
            Row row = reject.getKey();
            csv.writeRecord(record("" + row.line(), reject.getValue(), cells(row)));
            if (count++ == 0) {
                first = "line " + row.line() + ": " + reject.getValue();
            }
        }
        csv.flush();
    }

    private static List<String> cells(Row row) {
        List<String> cells = new ArrayList<>(row.cells());
        if (row.flaw() != null && !cells.get(0).startsWith(MEND_ME)) {
            cells.set(0, MEND_ME + cells.get(0));
        }
        return cells;
    }

    private static List<String> record(String line, String cause, List<String> cells) {
        return Stream.concat(Stream.of(line, cause), cells.stream().map(Formulas::unguard))
                .map(Formulas::guard)
                .toList();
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
