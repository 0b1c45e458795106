package dev.thumbs.deploy.transfer;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The two kinds of file, and the routes that take and give their rows. */
enum Kind {
    BLOGS(1_000),
    THUMBS(5_000);

    enum Type {
        ID,
        TEXT,
        TIME
    }

    /** A column of the file, and the member that carries it in the API. */
    record Column(String name, String member, Type type) {}

    final int batchRows;

    Kind(int batchRows) {
        this.batchRows = batchRows;
    }

    List<Column> columns() {
        return switch (this) {
            case BLOGS ->
                List.of(
                        new Column("id", "id", Type.ID),
                        new Column("author_id", "authorId", Type.ID),
                        new Column("title", "title", Type.TEXT),
                        new Column("content", "content", Type.TEXT),
                        new Column("created_at", "createdAt", Type.TIME));
            case THUMBS ->
                List.of(
                        new Column("user_id", "userId", Type.ID),
                        new Column("blog_id", "blogId", Type.ID),
                        new Column("thumbed_at", "thumbedAt", Type.TIME));
        };
    }

    boolean hasText() {
        return this == BLOGS;
    }

    List<String> textsOf(Row row) {
        List<Column> columns = columns();
        return IntStream.range(0, columns.size())
                .filter(position -> columns.get(position).type() == Type.TEXT)
                .mapToObj(row.cells()::get)
                .toList();
    }

    List<String> header() {
        return columns().stream().map(Column::name).toList();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
