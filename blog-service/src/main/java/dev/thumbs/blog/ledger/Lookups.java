package dev.thumbs.blog.ledger;

import dev.thumbs.blog.db.JsonRows;
import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.api.Lookup;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.springframework.stereotype.Service;

/** Answers what thumb-service's caches lack. */
@Service
final class Lookups {

    private final LedgerMapper mapper;

    Lookups(LedgerMapper mapper) {
        this.mapper = mapper;
    }

    Lookup.Result answer(Lookup lookup) {
        long[] blogIds = lookup.blogIds();
        Map<Long, BlogCount> counts = new LinkedHashMap<>();
        boolean[] rows = new boolean[blogIds.length];
        JsonRows pairs = new JsonRows();
        for (int i = 0; i < blogIds.length; i++) {
            counts.computeIfAbsent(blogIds[i], BlogCount::absent);
            pairs.add(lookup.userIds()[i], blogIds[i]);
        }
        pairs.ifAny(json -> {
            for (long[] found : mapper.countsAndRows(json)) {
                int i = (int) found[0];
                counts.put(blogIds[i], new BlogCount(blogIds[i], found[1], found[2]));
                rows[i] = found[3] != 0;
            }
        });
        return new Lookup.Result(List.copyOf(counts.values()), rows, load(lookup.loadUserIds(), lookup.loadLimit()));
    }

    /** Most users have no rows, and one cheap probe finds the others. Each of those costs at most the limit. */
    private List<long[]> load(long[] userIds, int limit) {
        List<Long> known = userIds.length == 0
                ? List.of()
                : mapper.usersWithThumbs(
                        JsonRows.of(LongStream.of(userIds).distinct().toArray()));
        Map<Long, List<long[]>> rows = known.isEmpty()
                ? Map.of()
                : mapper.highestBlogIds(known, limit).stream().collect(Collectors.groupingBy(row -> row[0]));
        return LongStream.of(userIds)
                .mapToObj(userId -> descendingBlogIds(rows.getOrDefault(userId, List.of())))
                .toList();
    }

    private static long[] descendingBlogIds(List<long[]> rows) {
        return rows.stream().mapToLong(row -> -row[1]).sorted().map(id -> -id).toArray();
    }
}
