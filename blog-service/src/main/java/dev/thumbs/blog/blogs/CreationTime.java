package dev.thumbs.blog.blogs;

import dev.thumbs.common.model.SteadyClock;
import java.time.Clock;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** Dates new blogs. One dated in the future would be missing from the feed until then. */
@Component
final class CreationTime {

    private final BlogMapper mapper;
    private final Clock clock;

    CreationTime(BlogMapper mapper, Clock clock) {
        this.mapper = mapper;
        this.clock = new SteadyClock(clock);
    }

    /** The steady clock ignores a short jump, and MySQL's covers for one that is ahead for longer. */
    Instant now() {
        return Instant.ofEpochMilli(Math.min(clock.millis(), mapper.databaseMillis()));
    }
}
