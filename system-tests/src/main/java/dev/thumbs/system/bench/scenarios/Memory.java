package dev.thumbs.system.bench.scenarios;

import dev.thumbs.system.bench.load.Catalog;
import dev.thumbs.system.bench.load.Population;
import dev.thumbs.system.bench.sides.Cache;
import dev.thumbs.system.bench.sides.Ours;
import java.util.List;
import java.util.stream.LongStream;

/** The size in Redis of users whose thumbs were loaded from MySQL by one more thumb. */
final class Memory {

    private static final int USERS = 10;

    private Memory() {}

    static void measure(Session session) throws Exception {
        Ours ours = session.ours;
        try (Cache cache = new Cache(ours.platform())) {
            for (int thumbs : List.of(100, 1_000)) {
                long first = ours.store().seedThumbs(USERS, ours.store().newBlogs(thumbs - 1, 1));
                long[] users = LongStream.range(first, first + USERS)
                        .map(Population::userId)
                        .toArray();
                load(ours, users);
                double bytes =
                        (double) LongStream.of(users).map(cache::recordBytes).sum();
                session.add(
                        "Redis bytes for each cached thumb, at %,d a user".formatted(thumbs),
                        bytes
                                / (double) LongStream.of(users)
                                        .map(cache::cachedThumbs)
                                        .sum());
            }
            long heavy = session.large().userId();
            load(ours, heavy);
            session.add("Redis bytes for a user with %,d thumbs".formatted(session.sizes.users), (double)
                    cache.recordBytes(heavy));
        }
    }

    private static void load(Ours ours, long... userIds) throws Exception {
        Catalog blog = ours.newCatalog(1);
        for (long userId : userIds) {
            ours.thumb(blog.id(0), ours.credentials().user(userId));
        }
        ours.settle();
    }
}
