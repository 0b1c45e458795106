package dev.thumbs.executor.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.common.redis.BucketEntry;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class HottestBlogsTest {

    private final SimpleMeterRegistry metrics = new SimpleMeterRegistry();
    private final HottestBlogs hottest = new HottestBlogs(metrics);

    @Test
    void onlyTheLastWindowsTenHottestHaveASeries() {
        for (int blog = 1; blog <= 100; blog++) {
            sync(blog, 15 * blog);
        }
        hottest.report();
        assertThat(shown()).hasSize(10).containsEntry("100", 100.0).containsEntry("91", 91.0);

        sync(100, 15);
        sync(7, 30);
        hottest.report();
        assertThat(shown()).isEqualTo(Map.of("100", 1.0, "7", 2.0));
    }

    private void sync(long blogId, int entries) {
        hottest.count(Collections.nCopies(entries, new BucketEntry(1, blogId, true, false, 1)));
    }

    private Map<String, Double> shown() {
        return metrics.find("thumbs.hottest.blog.entries.per.second").gauges().stream()
                .collect(Collectors.toMap(gauge -> gauge.getId().getTag("blog"), Gauge::value));
    }
}
