package dev.thumbs.deploy.transfer;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.thumbs.deploy.platform.PlatformException;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A file's header: the first line that names every column, with whichever separator makes it do so.
 *
 * @param names as written
 * @param positions of the kind's columns among the names
 * @param hasText whether a separator in an unquoted cell could shift the others unnoticed
 */
record Header(long line, char separator, List<String> names, List<Integer> positions, boolean hasText) {

    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int MAX_LINES = 50;

    /** Reads up to the end of the header, and no further. */
    static Header find(BufferedReader text, Kind kind) throws IOException {
        List<String> wanted = plain(kind.header());
        List<String> fewestMissing = kind.header();
        for (int line = 1; line <= MAX_LINES; line++) {
            String written = text.readLine();
            if (written == null) {
                break;
            }
            for (char separator : SEPARATORS) {
                List<String> names = split(written, separator);
                List<String> plain = plain(names);
                List<String> missing = kind.header().stream()
                        .filter(name -> !plain.contains(plain(name)))
                        .toList();
                if (missing.isEmpty()) {
                    if (wanted.stream().anyMatch(name -> plain.indexOf(name) != plain.lastIndexOf(name))) {
                        throw new PlatformException("line " + line + " names a column twice");
                    }
                    return new Header(
                            line,
                            separator,
                            names,
                            wanted.stream().map(plain::indexOf).toList(),
                            kind.columns().stream().anyMatch(column -> column.type() == Kind.Type.TEXT));
                }
                fewestMissing = missing.size() < fewestMissing.size() ? missing : fewestMissing;
            }
        }
        throw new PlatformException("the first %d lines have no header with %s: a file of %s needs %s"
                .formatted(MAX_LINES, String.join(", ", fewestMissing), kind, String.join(",", kind.header())));
    }

    /** Whether a space follows each separator, as in a typed file. Such spaces are not part of the cells. */
    boolean isPadded() {
        return names.get(1).startsWith(" ") && names.get(names.size() - 1).startsWith(" ");
    }

    /** Picks a record's cells. */
    Row row(long line, List<String> fields) {
        List<String> cells = new ArrayList<>(positions.size());
        boolean tooShort = false;
        for (int position : positions) {
            tooShort |= position >= fields.size();
            String cell = position < fields.size() ? fields.get(position) : "";
            cells.add(isPadded() ? cell.strip() : cell);
        }
        List<String> beyond = fields.subList(Math.min(names.size(), fields.size()), fields.size());
        if (tooShort || (hasText ? !beyond.isEmpty() : !isBlank(beyond))) {
            cells.addAll(beyond);
            return new Row(line, cells, "the row has " + fields.size() + " fields and the header " + names.size());
        }
        return new Row(line, cells, null);
    }

    static boolean isBlank(List<String> fields) {
        for (String field : fields) {
            if (!field.isBlank()) {
                return false;
            }
        }
        return true;
    }

    /** Empty for a line that is not CSV with this separator, as a title need not be. */
    private static List<String> split(String line, char separator) {
        try {
            return CsvReader.builder().fieldSeparator(separator).ofCsvRecord(line).stream()
                    .flatMap(record -> record.getFields().stream())
                    .toList();
        } catch (CsvParseException notCsv) {
            return List.of();
        }
    }

    private static List<String> plain(List<String> names) {
        return names.stream().map(Header::plain).toList();
    }

    /** {@code User ID}, {@code userId} and {@code user_id} are one name. */
    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\\h_\"`-]", "");
    }
}
