package dev.thumbs.common.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;

class IdsTest {

    @ParameterizedTest
    @ValueSource(longs = {1, 10, (1L << 53) + 1, Long.MAX_VALUE})
    void readsEveryPositiveLong(long id) {
        assertThat(Ids.parse("id", Long.toString(id))).isEqualTo(id);
    }

    @ParameterizedTest
    @NullAndEmptySource
    @ValueSource(
            strings = {
                "0",
                "-5",
                "+5",
                "07",
                "7.9",
                "1e3",
                " 7",
                "abc",
                "٧",
                "9223372036854775808",
                "9999999999999999999",
                "18446744073709551617"
            })
    void refusesEveryOtherSpelling(String text) {
        assertThatThrownBy(() -> Ids.parse("blogId", text))
                .isInstanceOf(Problem.class)
                .hasMessageStartingWith("blogId");
    }
}
