package dev.thumbs.common.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class RedisChecksTest {

    @Test
    void aRedisWithoutScriptFlagsIsRefused() {
        assertThat(RedisChecks.isTooOld("6.2.14")).isTrue();
        assertThat(List.of("7.0.15", "10.1.0")).noneMatch(RedisChecks::isTooOld);
    }

    @Test
    void aSentinelPasswordThatWouldNeverBeSentIsRefused() {
        assertThatThrownBy(() -> new RedisSettings(
                        RedisSettings.Mode.SENTINEL, List.of("a:1"), "m", null, null, "secret", false, "", null, false))
                .hasMessageContaining("needs thumbs.redis.password");
    }
}
