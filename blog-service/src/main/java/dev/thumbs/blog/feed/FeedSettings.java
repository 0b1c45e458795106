package dev.thumbs.blog.feed;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The change feed.
 *
 * @param retention how long a change can be read. Each takes 32 bytes of MySQL meanwhile
 */
@ConfigurationProperties("thumbs.feed")
record FeedSettings(@DefaultValue("7d") Duration retention) {

    FeedSettings {
        if (retention.compareTo(Duration.ofSeconds(1)) < 0) {
            throw new IllegalArgumentException("thumbs.feed.retention must be at least 1s");
        }
    }
}
