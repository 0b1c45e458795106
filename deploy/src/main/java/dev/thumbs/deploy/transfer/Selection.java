package dev.thumbs.deploy.transfer;

import dev.thumbs.deploy.platform.PlatformException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The options that say which of a file's columns and rows to take. */
final class Selection {

    private static final Pattern MAY_SAY_A_ROW_DOESNT_COUNT =
            Pattern.compile("status|state|delet|^(is)?del$|remov|cancel"
                    + "|active|enabled|disabled|valid|visib|hidden|private|draft|published|type|flag|liked?$|thumbed$|vote|value"
                    + "|状态|删除|类型|取消|有效");

    @Option(names = "--column", paramLabel = "OURS=THEIRS", description = "Takes a column from one with another name.")
    private Map<String, String> renamed = new LinkedHashMap<>();

    @Option(
            names = "--where",
            paramLabel = "COLUMN=VALUE",
            description = "Takes only the rows with this value. Repeat it for another column, or another value.")
    private List<String> conditions = new ArrayList<>();

    @Option(
            names = "--ignore",
            split = ",",
            paramLabel = "COLUMN",
            description = "Columns such as status that would stop the import, but don't matter.")
    private List<String> ignored = new ArrayList<>();

    /** The names that the file must have: those of the kind's columns, in order, then those that only filter. */
    List<String> wanted(Kind kind) {
        Map<String, String> theirs = new LinkedHashMap<>();
        kind.header().forEach(name -> theirs.put(Header.plain(name), name));
        renamed.forEach((ours, name) -> {
            if (theirs.replace(Header.plain(ours), name) == null) {
                throw new PlatformException("--column %s=%s: %s is not one of %s"
                        .formatted(ours, name, ours, String.join(", ", kind.header())));
            }
        });
        Map<String, String> wanted = new LinkedHashMap<>();
        theirs.values().forEach(name -> wanted.put(Header.plain(name), name));
        if (wanted.size() < theirs.size()) {
            throw new PlatformException("--column takes two columns from the same one");
        }
        conditions.forEach(each -> wanted.putIfAbsent(Header.plain(column(each)), column(each)));
        return List.copyOf(wanted.values());
    }

    /** Lets a misshapen row through, to be rejected: its cells may have shifted, so they prove nothing. */
    Predicate<Row> filter(Kind kind) {
        List<String> wanted = wanted(kind).stream().map(Header::plain).toList();
        Map<Integer, List<String>> accepted = new LinkedHashMap<>();
        for (String condition : conditions) {
            String value = condition.substring(condition.indexOf('=') + 1);
            accepted.computeIfAbsent(wanted.indexOf(Header.plain(column(condition))), place -> new ArrayList<>())
                    .add(comparable(value));
        }
        return row -> row.flaw() != null
                || accepted.entrySet().stream()
                        .allMatch(each ->
                                each.getValue().contains(comparable(row.cells().get(each.getKey()))));
    }

    /** For a filter, all ways to write "none" are one value. */
    private static String comparable(String cell) {
        return TimeCells.ABSENT.contains(Items.trim(cell)) ? "" : Items.trim(cell);
    }

    /** A column such as {@code status} may say that a row is no like, and only the user knows whether it does. */
    void requireAcknowledged(List<String> unused) {
        List<String> harmless = ignored.stream().map(Header::plain).toList();
        List<String> unknown = unused.stream()
                .filter(name ->
                        MAY_SAY_A_ROW_DOESNT_COUNT.matcher(Header.plain(name)).find())
                .filter(name -> !harmless.contains(Header.plain(name)))
                .toList();
        if (!unknown.isEmpty()) {
            throw new PlatformException(("nothing was imported, because these columns would be ignored: %s. If one"
                            + " says which rows count, pick them as in --where '%s=1'. Name those that don't matter,"
                            + " as in --ignore '%s'")
                    .formatted(String.join(", ", unknown), unknown.get(0), String.join(",", unknown)));
        }
    }

    private static String column(String condition) {
        int equals = condition.indexOf('=');
        if (equals < 1) {
            throw new PlatformException("--where takes COLUMN=VALUE, not " + condition);
        }
        return condition.substring(0, equals);
    }
}
