package dev.thumbs.executor.sync;

import dev.thumbs.common.redis.BucketEntry;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Reports the blogs with the most entries in this executor's last window, and no others, so the labels are bounded. */
@Component
class HottestBlogs {

    private static final int SHOWN = 10;
    private static final int WINDOW_SECONDS = 15;

    private final MultiGauge rates;
    private Map<Long, Integer> entries = new HashMap<>();

    HottestBlogs(MeterRegistry metrics) {
        rates = MultiGauge.builder("thumbs.hottest.blog.entries.per.second").register(metrics);
    }

    synchronized void count(List<BucketEntry> synced) {
        synced.forEach(entry -> entries.merge(entry.blogId(), 1, Integer::sum));
    }

    @Scheduled(fixedRate = WINDOW_SECONDS, initialDelay = WINDOW_SECONDS, timeUnit = TimeUnit.SECONDS)
    void report() {
        List<MultiGauge.Row<?>> rows = endWindow().entrySet().stream()
                .sorted(Map.Entry.<Long, Integer>comparingByValue().reversed())
                .limit(SHOWN)
                .<MultiGauge.Row<?>>map(blog -> MultiGauge.Row.of(
                        Tags.of("blog", blog.getKey().toString()), (double) blog.getValue() / WINDOW_SECONDS))
                .toList();
        rates.register(rows, true);
    }

    private synchronized Map<Long, Integer> endWindow() {
        Map<Long, Integer> ended = entries;
        entries = new HashMap<>();
        return ended;
    }
}
