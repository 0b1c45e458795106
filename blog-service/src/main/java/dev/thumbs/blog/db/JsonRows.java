package dev.thumbs.blog.db;

import java.util.Arrays;
import java.util.function.Consumer;

/** Rows of numbers for a statement's {@code JSON_TABLE}: one parameter, however many rows. */
public final class JsonRows {

    private final StringBuilder text = new StringBuilder();

    /** A single column, as a flat array. */
    public static String of(long[] column) {
        return Arrays.toString(column);
    }

    public JsonRows add(long... row) {
        text.append(text.isEmpty() ? "[" : ",[").append(row[0]);
        for (int i = 1; i < row.length; i++) {
            text.append(',').append(row[i]);
        }
        text.append(']');
        return this;
    }

    /** Runs a statement on the rows, unless there are none. */
    public void ifAny(Consumer<String> statement) {
        if (!text.isEmpty()) {
            statement.accept(json());
        }
    }

    public String json() {
        return "[" + text + "]";
    }
}
