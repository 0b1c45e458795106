package dev.thumbs.deploy.transfer;

import dev.thumbs.deploy.transfer.Kind.Column;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns rows into the items that the admin API takes. */
final class Items {

    private static final Pattern ODD_SPACE = Pattern.compile("[\\u00A0\\u202F]");

    private final Kind kind;
    private final List<Column> columns;
    private final TimeCells times;

    Items(Kind kind, TimeCells times) {
        this.kind = kind;
        this.times = times;
        columns = kind.columns();
    }

    /** Throws a {@link BadRow} for a row that can't be read. */
    Map<String, Object> of(Row row) {
        if (row.flaw() != null) {
            throw new BadRow(row.flaw());
        }
        Map<String, Object> item = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            String value = value(column, row.cells().get(i));
            if (value != null) {
                item.put(column.member().equals("thumbedAt") ? "at" : column.member(), value);
            }
        }
        if (kind == Kind.THUMBS) {
            item.put("thumbed", true);
        }
        return item;
    }

    private @Nullable String value(Column column, String cell) {
        return switch (column.type()) {
            case ID -> IdCells.read(column.name(), trim(cell));
            case TEXT -> cell;
            case TIME -> {
                Instant time = times.read(column.name(), trim(cell));
                yield time == null ? null : time.toString();
            }
        };
    }

    static String trim(String cell) {
        return ODD_SPACE.matcher(cell).replaceAll(" ").strip();
    }
}
