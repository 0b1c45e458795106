package dev.thumbs.system.bench.report;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Collects the results. Each is printed and saved as it comes, so an interrupted benchmark loses nothing: {@code
 * results.tsv} has every measurement, {@code report.md} the tables so far.
 */
public final class Report {

    private final Path folder;
    private final PrintStream out;
    private final Instant began = Instant.now();
    private final Map<String, Table> tables = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private boolean failed;

    public Report(Path folder, PrintStream out) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.out = out;
    }

    /** One round's value for one cell of a table. */
    public void add(String table, String row, String column, double value) {
        tables.computeIfAbsent(table, Table::new).add(row, column, value);
        progress("  " + row + " [" + column + "]: " + Spread.format(value));
        save(String.join("\t", table, row, column, "" + value));
    }

    /** Says something that belongs with the figures. */
    public void note(String text) {
        notes.add(text);
        progress(text);
        save("Note\t" + text);
    }

    /** Records a check that failed. The benchmark goes on, and ends with a non-zero status. */
    public void fail(String text) {
        failed = true;
        note("FAILED: " + text);
    }

    public void progress(String text) {
        Duration elapsed = Duration.between(began, Instant.now());
        out.printf("%02d:%02d %s%n", elapsed.toMinutes(), elapsed.toSecondsPart(), text);
    }

    public boolean hasFailures() {
        return failed;
    }

    public String markdown() {
        StringBuilder text = new StringBuilder();
        tables.values().forEach(table -> text.append(table.markdown()).append('\n'));
        notes.forEach(note -> text.append("- ").append(note).append('\n'));
        return text.toString();
    }

    private void save(String line) {
        try {
            Files.writeString(folder.resolve("results.tsv"), line + "\n", CREATE, APPEND);
            Files.writeString(folder.resolve("report.md"), markdown());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
