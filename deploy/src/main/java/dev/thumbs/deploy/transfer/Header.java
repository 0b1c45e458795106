package dev.thumbs.deploy.transfer;

import dev.thumbs.deploy.platform.PlatformException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.io.IOUtils;

/**
 * A file's header: the first line that names every wanted column, with whichever separator makes it do so.
 *
 * @param line from 1, or 0 for a database's file that has no header
 * @param isEnclosed whether the file puts quotes around fields that need none, as {@code ENCLOSED BY} does
 * @param names as written
 * @param positions of the wanted columns among the names
 */
record Header(long line, char separator, boolean isEnclosed, List<String> names, List<Integer> positions) {

    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int MAX_LINES = 50;
    private static final Pattern ROW_START = Pattern.compile("\"?\\d{1,19}\"?(?<separator>[,;\t|])");
    private static final int PEEKED_CHARACTERS = 200_000;

    /** Reads up to the end of the header, and no further. */
    static Header find(BufferedReader text, Format format, Kind kind, List<String> wanted) throws IOException {
        String start = peek(text);
        Matcher row = ROW_START.matcher(start);
        if (format != Format.CSV && row.lookingAt() && wanted.equals(kind.header())) {
            List<Integer> inOrder = IntStream.range(0, wanted.size()).boxed().toList();
            char separator = row.group("separator").charAt(0);
            return new Header(0, separator, quotesTimes(start, separator) || start.startsWith("\""), wanted, inOrder);
        }
        List<String> fewestMissing = wanted;
        for (int line = 1; line <= MAX_LINES; line++) {
            String written = text.readLine();
            if (written == null) {
                break;
            }
            for (char separator : SEPARATORS) {
                List<String> names = split(written, separator);
                List<String> plain = names.stream().map(Header::plain).toList();
                List<String> missing = wanted.stream()
                        .filter(name -> !plain.contains(plain(name)))
                        .toList();
                if (missing.isEmpty()) {
                    List<Integer> positions = wanted.stream()
                            .map(name -> plain.indexOf(plain(name)))
                            .toList();
                    if (positions.stream().anyMatch(at -> plain.lastIndexOf(plain.get(at)) != at)) {
                        throw new PlatformException("line " + line + " names a column twice");
                    }
                    return new Header(
                            line,
                            separator,
                            quotesTimes(start, separator) || written.startsWith("\""),
                            names,
                            positions);
                }
                fewestMissing = missing.size() < fewestMissing.size() ? missing : fewestMissing;
            }
        }
        String advice = format == Format.CSV && row.lookingAt()
                ? "Add that line, or if a database wrote these columns in this order, pass --format mysql or postgres"
                : "If a column has another name, pass --column OURS=THEIRS";
        throw new PlatformException("the first %d lines have no header with %s: a file of %s needs %s. %s"
                .formatted(MAX_LINES, String.join(", ", fewestMissing), kind, String.join(",", wanted), advice));
    }

    /** Whether a space follows each separator, as in a typed file. Such spaces are not part of the cells. */
    boolean isPadded() {
        return names.get(1).startsWith(" ") && names.get(names.size() - 1).startsWith(" ");
    }

    boolean isOfRejects() {
        return names.subList(0, Rejects.OWN_COLUMNS.size()).equals(Rejects.OWN_COLUMNS);
    }

    /** The named columns that nothing is taken from. */
    List<String> unused() {
        return IntStream.range(isOfRejects() ? Rejects.OWN_COLUMNS.size() : 0, names.size())
                .filter(position -> !positions.contains(position))
                .mapToObj(position -> Items.trim(names.get(position)))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** Picks a record's cells. */
    Row row(long line, List<String> fields, Kind kind) {
        List<String> cells = new ArrayList<>(positions.size());
        boolean tooShort = false;
        for (int position : positions) {
            tooShort |= position >= fields.size();
            String cell = position < fields.size() ? fields.get(position) : "";
            cells.add(isPadded() ? cell.strip() : cell);
        }
        List<String> beyond = fields.subList(Math.min(names.size(), fields.size()), fields.size());
        // A separator in unquoted text would shift the other cells unnoticed.
        if (tooShort || (kind.hasText() ? !beyond.isEmpty() : !isBlank(beyond))) {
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

    /** {@code User ID}, {@code userId} and {@code user_id} are one name. */
    static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\\h_\"`-]", "");
    }

    /** {@code OPTIONALLY ENCLOSED BY} quotes times, which our export and a spreadsheet never do. */
    private static boolean quotesTimes(String text, char separator) {
        String wholeField = "(?<!\\\\)[%1$c]\"\\d{4}-\\d\\d-\\d\\d \\d\\d:[\\d:.]++\"[%1$c\r\n]".formatted(separator);
        return Pattern.compile(wholeField).matcher(text).find();
    }

    private static String peek(BufferedReader text) throws IOException {
        char[] start = new char[PEEKED_CHARACTERS];
        text.mark(start.length);
        int length = IOUtils.read(text, start);
        text.reset();
        return new String(start, 0, length);
    }

    /** Empty for a line that is not CSV with this separator, as a title need not be. */
    private static List<String> split(String line, char separator) throws IOException {
        CSVFormat format = CSVFormat.RFC4180.builder().setDelimiter(separator).get();
        try (CSVParser parser = CSVParser.parse(line, format)) {
            return parser.stream().flatMap(record -> record.stream()).toList();
        } catch (UncheckedIOException notCsv) {
            return List.of();
        }
    }
}
