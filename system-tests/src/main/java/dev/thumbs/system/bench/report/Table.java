package dev.thumbs.system.bench.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows and columns in the order first seen. A cell shows the median and range of its rounds. */
final class Table {

    private final String title;
    private final Set<String> columns = new LinkedHashSet<>();
    private final Map<String, Map<String, List<Double>>> rows = new LinkedHashMap<>();

    Table(String title) {
        this.title = title;
    }

    void add(String row, String column, double value) {
        columns.add(column);
        rows.computeIfAbsent(row, name -> new LinkedHashMap<>())
                .computeIfAbsent(column, name -> new ArrayList<>())
                .add(value);
    }

    String markdown() {
        List<List<String>> lines = new ArrayList<>();
        lines.add(line(title, columns.stream()));
        lines.add(line("---", columns.stream().map(column -> "---")));
        rows.forEach((row, cells) -> lines.add(line(
                row,
                columns.stream().map(cells::get).map(values -> values == null ? "" : new Spread(values).toString()))));
        String format = IntStream.rangeClosed(0, columns.size())
                .mapToObj(i -> "%-" + widest(lines, i) + "s")
                .collect(Collectors.joining(" | ", "| ", " |\n"));
        return lines.stream().map(line -> String.format(format, line.toArray())).collect(Collectors.joining());
    }

    private static List<String> line(String first, Stream<String> rest) {
        return Stream.concat(Stream.of(first), rest).toList();
    }

    private static int widest(List<List<String>> lines, int column) {
        return lines.stream().mapToInt(line -> line.get(column).length()).max().orElseThrow();
    }
}
