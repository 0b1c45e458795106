package dev.thumbs.system.checker;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A set of thumbs among one run's users and blogs. */
final class Rows {

    private final Map<Integer, BitSet> byUser = new HashMap<>();

    static Rows read(JdbcClient sql, Cast cast) {
        Rows rows = new Rows();
        sql.sql("SELECT user_id, blog_id FROM thumb WHERE user_id BETWEEN ? AND ?")
                .params(cast.userId(0), cast.lastUserId())
                .query((RowCallbackHandler)
                        row -> rows.of(cast.user(row.getLong(1))).set(cast.blog(row.getLong(2))));
        return rows;
    }

    /** The blogs that a user has thumbed, as a live view. */
    BitSet of(int user) {
        return byUser.computeIfAbsent(user, absent -> new BitSet());
    }

    Set<Integer> users() {
        return Set.copyOf(byUser.keySet());
    }

    long[] countsByBlog(int blogs) {
        long[] counts = new long[blogs];
        byUser.values().forEach(thumbs -> thumbs.stream().forEach(blog -> counts[blog]++));
        return counts;
    }
}
