package dev.thumbs.common.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {

    @ParameterizedTest
    @ValueSource(strings = {"", " \n", "{}", "{\"totalRequestsPerSecond\": 0}"})
    void anEmptyConfigMeansTheDefaults(String text) {
        assertThat(Limits.parse(text)).isEqualTo(Limits.DEFAULTS);
    }

    @Test
    void whatIsLeftOutKeepsItsDefault() {
        Limits limits = Limits.parse("{\"userWritesPerSecond\": 3, \"deniedAddresses\": [\"192.0.2.0/24\"]}");

        assertThat(limits.userWritesPerSecond()).isEqualTo(3);
        assertThat(limits.deniedAddresses()).containsExactly("192.0.2.0/24");
        assertThat(limits.userReadsPerSecond()).isEqualTo(Limits.DEFAULTS.userReadsPerSecond());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{",
                "[]",
                "null",
                "{} {}",
                "{\"userWritesPerSec\": 5}",
                "{\"userWritesPerSecond\": 0}",
                "{\"userWritesPerSecond\": 2.5}",
                "{\"userWritesPerSecond\": \"5\"}",
                "{\"userWritesPerSecond\": null}",
                "{\"userWritesPerSecond\": 9999999999}",
                "{\"userWritesPerSecond\": 5, \"userWritesPerSecond\": 6}",
                "{\"totalRequestsPerSecond\": -1}",
                "{\"deniedAddresses\": \"192.0.2.1\"}",
                "{\"deniedAddresses\": [null]}"
            })
    void aMistakeRefusesTheConfig(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> Limits.parse(text));
    }
}
