package dev.thumbs.common.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SteadyClockTest {

    private static final long START = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();

    private long elapsed;
    private long error;
    private final InstantSource system = () -> Instant.ofEpochMilli(START + elapsed + error);
    private final SteadyClock clock = new SteadyClock(system.withZone(ZoneOffset.UTC), () -> elapsed);

    @ParameterizedTest
    @ValueSource(ints = {30, -30})
    void aStepCountsOnlyOnceItHasLasted(int days) {
        pass(600);
        error = Duration.ofDays(days).toMillis();
        pass(100);
        assertThat(clock.millis()).isEqualTo(START + elapsed);

        error = 0;
        pass(1);
        error = Duration.ofDays(days).toMillis();
        pass(100);
        assertThat(clock.millis()).isEqualTo(START + elapsed);

        pass(20);
        assertThat(clock.instant()).isEqualTo(system.instant());
    }

    @Test
    void driftIsFollowedAtOnce() {
        error = 300;
        pass(1);

        assertThat(clock.instant()).isEqualTo(system.instant());
    }

    private void pass(int seconds) {
        for (int second = 0; second < seconds; second++) {
            elapsed += 1000;
            clock.compare();
        }
    }
}
