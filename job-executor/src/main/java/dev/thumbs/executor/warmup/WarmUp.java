package dev.thumbs.executor.warmup;

import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.api.Lookup;
import dev.thumbs.common.client.Ledger;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.redis.CountCache;
import dev.thumbs.common.redis.Scripts;
import dev.thumbs.executor.jobs.Job;
import dev.thumbs.executor.jobs.Run;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** Puts the counts of the given blogs, or of the trending ones, into Redis ahead of a crowd. */
@Component
class WarmUp implements Job {

    private static final int MOST_BLOGS = 200;
    private static final Pattern SEPARATOR = Pattern.compile("[,\\s]+");

    private final Ledger ledger;
    private final CountCache cache;
    private final Clock clock;

    WarmUp(Ledger ledger, CountCache cache, Clock clock) {
        this.ledger = ledger;
        this.cache = cache;
        this.clock = clock;
    }

    @Override
    public String name() {
        return "warmUp";
    }

    @Override
    public Optional<Duration> period() {
        return Optional.empty();
    }

    @Override
    public String run(Run run) {
        long[] blogIds = run.param().isEmpty() || run.param().equals("trending") ? trending() : given(run.param());
        long readAt = clock.millis();
        Lookup.Result stored = ledger.lookUpForJob(Lookup.ofCounts(blogIds));
        List<BlogCount> counts = stored.counts();
        Scripts.await(cache.publish(counts, readAt));
        Set<Long> unknown = stored.gone();
        return "cached the counts of " + (counts.size() - unknown.size()) + " blogs"
                + (unknown.isEmpty() ? "" : "; no such blogs: " + unknown);
    }

    private long[] trending() {
        return ledger.trending()
                .required("items")
                .valueStream()
                .mapToLong(blog -> Long.parseLong(blog.required("id").asString()))
                .toArray();
    }

    private static long[] given(String param) {
        long[] ids = SEPARATOR
                .splitAsStream(param)
                .mapToLong(id -> Ids.parseOrZero(id, 0, id.length()))
                .distinct()
                .toArray();
        if (ids.length == 0 || ids.length > MOST_BLOGS || Arrays.stream(ids).anyMatch(id -> id == 0)) {
            throw Run.badParam(
                    "warmUp takes the word trending, or up to " + MOST_BLOGS + " blog ids separated by commas.");
        }
        return ids;
    }
}
