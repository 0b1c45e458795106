package dev.thumbs.system.bench.sides;

import static dev.thumbs.system.bench.load.Population.FIRST_BLOG;
import static dev.thumbs.system.bench.load.Population.ID_STEP;

import dev.thumbs.system.bench.load.Catalog;
import dev.thumbs.system.bench.load.Population;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;

/** The platform's database, behind the platform's back: seeds it with set-based SQL, and checks what a run left. */
public final class Store {

    /** Seeded thumbs are too old to weigh on trending. */
    private static final long LONG_AGO = 1_500_000_000_000L;

    private static final int NUMBERS = 1 << 17;
    private static final long LAST_NUMBER = 1L << 33;
    /** Skips whatever users an earlier benchmark of this platform took after its last blog. */
    private static final long GAP = 10_000_000;

    private final Connection connection;
    private long nextNumber;

    Store(Connection connection) throws SQLException {
        this.connection = connection;
        execute("CREATE TEMPORARY TABLE numbers (n INT PRIMARY KEY)");
        execute("""
                INSERT INTO numbers WITH RECURSIVE digit (d) AS (SELECT 0 UNION ALL SELECT d + 1 FROM digit WHERE d < 511)
                SELECT high.d * 512 + low.d n FROM digit high, digit low WHERE high.d < %d ORDER BY n""", NUMBERS / 512);
        long last = number(
                "SELECT COALESCE(MAX(blog_id), %d) FROM blog_count WHERE blog_id BETWEEN %1$d AND %d",
                FIRST_BLOG, Population.blogId(LAST_NUMBER));
        nextNumber = (last - FIRST_BLOG) / ID_STEP + GAP;
    }

    /** The first of this many consecutive numbers of users that the platform has never seen. */
    public long newUsers(int count) {
        nextNumber += count;
        return nextNumber - count;
    }

    /** New blogs of 200 characters. Each author's id is that of the first of their blogs. */
    public Catalog newBlogs(int size, int blogsPerAuthor) throws SQLException {
        Catalog catalog = new Catalog(newUsers(size), size);
        for (int from = 0; from < size; from += NUMBERS) {
            String rows = String.format(
                    Locale.ROOT,
                    "(SELECT %d + (n + %d) * %d id, %1$d + ((n + %2$d) DIV %d) * %4$d * %3$d author"
                            + " FROM numbers WHERE n < %d) new_blog",
                    catalog.id(0),
                    from,
                    ID_STEP,
                    blogsPerAuthor,
                    size - from);
            execute("""
                    INSERT INTO blog (id, author_id, title, excerpt, content, created_at)
                    SELECT id, author, CONCAT('Blog ', id), REPEAT('word ', 40), REPEAT('word ', 40), %d FROM %s""", System.currentTimeMillis(), rows);
            execute("INSERT INTO blog_count (blog_id, author_id) SELECT id, author FROM %s", rows);
        }
        return catalog;
    }

    /** Has each of so many new users thumb every blog of a catalog that no cache has seen. Answers the first's number. */
    public long seedThumbs(int users, Catalog blogs) throws SQLException {
        long first = newUsers(users);
        for (int from = 0; from < users; from += NUMBERS) {
            execute(
                    """
                    INSERT INTO thumb (user_id, blog_id, thumbed_at)
                    SELECT %d + n * %d, blog_id, %d + n + (blog_id - %d) DIV %2$d
                    FROM numbers STRAIGHT_JOIN blog_count WHERE n < %d AND %s ORDER BY 1, 2""",
                    Population.userId(first + from), ID_STEP, LONG_AGO + from, blogs.id(0), users - from, in(blogs));
        }
        execute("UPDATE blog_count SET thumbs = thumbs + %d, version = version + 1 WHERE %s", users, in(blogs));
        return first;
    }

    /** The catalog's thumb rows. Throws if any blog's stored count differs from its rows. */
    public long exactRows(Catalog blogs) throws SQLException {
        long rows = 0;
        try (Statement statement = connection.createStatement();
                ResultSet blog = statement.executeQuery(
                        "SELECT blog_id, thumbs, (SELECT COUNT(*) FROM thumb t WHERE t.blog_id = c.blog_id)"
                                + " FROM blog_count c WHERE " + in(blogs))) {
            while (blog.next()) {
                if (blog.getLong(2) != blog.getLong(3)) {
                    throw new SQLException("Blog %d has the count %d and %d rows."
                            .formatted(blog.getLong(1), blog.getLong(2), blog.getLong(3)));
                }
                rows += blog.getLong(3);
            }
        }
        return rows;
    }

    /** Throws unless the catalog's counts are exact and its rows number from {@code least} to {@code most}. */
    public void expectRows(Catalog blogs, long least, long most) throws SQLException {
        long rows = exactRows(blogs);
        if (rows < least || rows > most) {
            throw new SQLException("MySQL holds %d of these thumbs, not %d to %d.".formatted(rows, least, most));
        }
    }

    /** The held claims on those of a blog's drops whose stored total equals their rows. */
    public long exactClaims(long blogId) throws SQLException {
        return number(
                "SELECT COALESCE(SUM(held), 0) FROM blog_drop d WHERE blog_id = %d"
                        + " AND held = (SELECT COUNT(*) FROM drop_claim c WHERE c.drop_id = d.id)",
                blogId);
    }

    public long allThumbs() throws SQLException {
        return number("SELECT COALESCE(SUM(thumbs), 0) FROM blog_count");
    }

    public long unfinishedChores() throws SQLException {
        return number("SELECT COUNT(*) FROM chore");
    }

    public String version() throws SQLException {
        return connection.getMetaData().getDatabaseProductName() + " "
                + connection.getMetaData().getDatabaseProductVersion();
    }

    private static String in(Catalog blogs) {
        return "blog_id BETWEEN " + blogs.id(0) + " AND " + blogs.lastId();
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void execute(String sql, Object... values) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(String.format(Locale.ROOT, sql, values));
        }
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private long number(String sql, Object... values) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(String.format(Locale.ROOT, sql, values))) {
            row.next();
            return row.getLong(1);
        }
    }
}
