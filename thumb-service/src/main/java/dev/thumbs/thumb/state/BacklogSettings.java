package dev.thumbs.thumb.state;

import dev.thumbs.common.model.Partitions;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How much may wait in Redis while the sync is away.
 *
 * @param limit unsynced changes in all; a partition refuses writes once it holds its share
 */
@ConfigurationProperties("thumbs.backlog")
public record BacklogSettings(@DefaultValue("6400000") long limit) {

    public BacklogSettings {
        if (limit < 1) {
            throw new IllegalArgumentException("thumbs.backlog.limit must be positive");
        }
    }

    /** What one partition may hold. */
    public long share(Partitions partitions) {
        return Math.max(1, limit / partitions.count());
    }
}
