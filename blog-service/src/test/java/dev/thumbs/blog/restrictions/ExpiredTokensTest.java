package dev.thumbs.blog.restrictions;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class ExpiredTokensTest {

    private static final Instant TRUE_TIME = Instant.parse("2027-01-01T12:00:00Z");
    private static final long HOUR_BEFORE = TRUE_TIME.minusSeconds(3600).getEpochSecond();

    private Instant now = TRUE_TIME;

    @Test
    void aClockThatJumpsAheadForgetsNoLiveToken() {
        ExpiredTokens expired = start();
        now = TRUE_TIME.plus(Duration.ofDays(30));

        assertThat(expired.advance()).isBetween(HOUR_BEFORE, TRUE_TIME.getEpochSecond());
    }

    @Test
    void norDoesOneThatWasAheadAtTheStart() {
        now = TRUE_TIME.plus(Duration.ofDays(30));
        ExpiredTokens expired = start();
        assertThat(expired.before()).isZero();
        now = TRUE_TIME;

        assertThat(expired.advance()).isBetween(HOUR_BEFORE, TRUE_TIME.getEpochSecond());
    }

    private ExpiredTokens start() {
        return new ExpiredTokens(null, ((InstantSource) () -> now).withZone(ZoneOffset.UTC));
    }
}
