package dev.thumbs.blog.blogs;

import dev.thumbs.blog.ledger.Heat;
import dev.thumbs.blog.ledger.Heats;
import dev.thumbs.blog.web.Cursors;
import dev.thumbs.common.web.Page;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/**
 * The blogs with the most {@link Heat} from others than their author, but for those of blocked authors.
 * The order changes all the time, so a cursor carries the rest of the ranking
 * that its first page came from: later pages then neither repeat nor skip, on any instance.
 */
@Service
final class Trending {

    private static final Cursors CURSORS = new Cursors("trending");
    private static final int SIZE = 200;
    private static final int DAYS = 7;

    /** Half the weight of the oldest thumb that counts. Anything less is what rounding left of unthumbs. */
    private static final long LEAST_HEAT = Heat.UNIT >> (DAYS * Heat.HALVINGS_A_DAY + 1);

    /** Ranking reads every blog that was active lately, so it may use only one part in this many of the time. */
    private static final int REST_FACTOR = 20;

    @Mapper
    interface HeatMapper {

        String AUTHOR_IS_BLOCKED =
                "EXISTS (SELECT 1 FROM restriction r WHERE r.user_id = c.author_id AND r.state <> 'NONE')";

        /** The author's own thumb is taken out here, so stored heat holds whoever the author is or becomes. */
        @Select("SELECT c.blog_id, (c.heat - " + Heat.OF_ROW
                + ") * POW(2, #{halvings} * (c.active_day - #{today})) score"
                + " FROM blog_count c LEFT JOIN thumb t ON t.user_id = c.author_id AND t.blog_id = c.blog_id"
                + " WHERE c.active_day BETWEEN #{firstDay} AND #{lastDay} AND c.heat > 0 AND NOT " + AUTHOR_IS_BLOCKED
                + " HAVING score >= #{least} ORDER BY score DESC, c.blog_id DESC LIMIT #{limit}")
        List<Long> hottest(long today, long firstDay, long lastDay, int halvings, long least, int limit);

        @Select("SELECT c.blog_id FROM JSON_TABLE(#{blogIds}, '$[*]' COLUMNS (blog_id BIGINT PATH '$')) j"
                + " STRAIGHT_JOIN blog_count c ON c.blog_id = j.blog_id WHERE " + AUTHOR_IS_BLOCKED)
        Set<Long> byBlockedAuthors(String blogIds);
    }

    private record Ranking(List<Long> ids, long staleAtNanos) {}

    private final HeatMapper heat;
    private final Heats heats;
    private final BlogMapper blogs;
    private final Clock clock;
    private final AtomicBoolean refreshing = new AtomicBoolean();
    private volatile @Nullable Ranking ranking;

    Trending(HeatMapper heat, Heats heats, BlogMapper blogs, Clock clock) {
        this.heat = heat;
        this.heats = heats;
        this.blogs = blogs;
        this.clock = clock;
    }

    Page<Summary> page(int size, @Nullable String cursor) {
        List<Long> ids = Cursors.isAbsent(cursor)
                ? ranked()
                : LongStream.of(CURSORS.readBetween(cursor, 1, SIZE)).boxed().toList();
        List<Long> shown = ids.subList(0, Math.min(size, ids.size()));
        // A cursor may be older than a block.
        Set<Long> blocked = heat.byBlockedAuthors(shown.toString());
        List<Summary> items = shown.isEmpty()
                ? List.of()
                : blogs.summaries(shown).stream()
                        .filter(blog -> !blocked.contains(blog.id()))
                        .sorted(Comparator.comparingInt(blog -> shown.indexOf(blog.id())))
                        .toList();
        long[] rest = ids.stream().skip(size).mapToLong(Long::longValue).toArray();
        return new Page<>(items, rest.length == 0 ? null : CURSORS.write(rest));
    }

    /** One caller refreshes a stale ranking, and the others make do with it meanwhile. */
    private List<Long> ranked() {
        Ranking known = ranking;
        if (known != null && (System.nanoTime() - known.staleAtNanos() < 0 || !refreshing.compareAndSet(false, true))) {
            return known.ids();
        }
        try {
            long began = System.nanoTime();
            long today = Heat.dayOf(clock.millis());
            List<Long> ids = heat.hottest(
                    today, today - DAYS, Heat.dayOf(heats.latestTime()), Heat.HALVINGS_A_DAY, LEAST_HEAT, SIZE);
            ranking = new Ranking(ids, began + REST_FACTOR * (System.nanoTime() - began));
            return ids;
        } finally {
            refreshing.set(false);
        }
    }
}
