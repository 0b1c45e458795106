package dev.thumbs.deploy.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thumbs.deploy.transfer.TimeCells.DateOrder;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CellsTest {

    private static final Instant TIME = Instant.parse("2024-03-15T13:04:00Z");

    private final TimeCells times = new TimeCells(null, null);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-03-15T13:04:00Z",
                "2024-03-15 13:04",
                "2024-03-15 13:04:00.000000",
                "2024-03-15 21:04:00+08",
                "2024-03-15 07:34:00.000 -0530",
                "2024-03-15 13:04:00 UTC",
                "2024/3/15 13:04",
                "15.03.2024 13:04",
                "15/03/2024 13:04:00",
                "3/15/2024 1:04 PM",
                "15-Mar-24 13:04",
                "March 15, 2024, 1:04 pm",
                "Fri, 15 Mar 2024 13:04:00 GMT",
                "1710507840",
                "1710507840000"
            })
    void readsCommonSpellingsOfATime(String cell) {
        assertThat(times.read("at", cell)).isEqualTo(TIME);
    }

    @Test
    void keepsFractionsAndReadsMidnight() {
        assertThat(times.read("at", "2024-03-15 13:04:00.05")).isEqualTo(TIME.plusMillis(50));
        assertThat(times.read("at", "3/15/2024 12:00 AM")).isEqualTo(times.read("at", "2024-03-15"));
        assertThat(times.read("at", "NULL")).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"01/02/2024", "01-02-2024 10:00", "24/01/05", "15.03.24"})
    void neverGuessesTheOrderOfADate(String cell) {
        assertThatThrownBy(() -> times.read("at", cell)).hasMessageContainingAll(cell, "--date-order");
    }

    @Test
    void takesTheOrderAndZoneFromOptions() {
        assertThat(new TimeCells(DateOrder.MDY, ZoneId.of("Asia/Tokyo")).read("at", "1/2/24 9:00"))
                .isEqualTo("2024-01-02T00:00:00Z");
        assertThat(new TimeCells(DateOrder.DMY, null).read("at", "1/2/24")).isEqualTo("2024-02-01T00:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-02-30",
                "0000-00-00 00:00:00",
                "45366.54",
                "20240315",
                "202403151304",
                "240315130400",
                "20240315130400",
                "3/15/2024 13:04 PM",
                "May May 5"
            })
    void refusesWhatIsNoTime(String cell) {
        assertThatThrownBy(() -> times.read("at", cell))
                .isInstanceOf(BadRow.class)
                .hasMessageContaining(cell);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1234", "'1234", "=\"1234\"", "1234.0", "1234,00"})
    void readsIdsThatAreStillExact(String cell) {
        assertThat(IdCells.read("id", cell)).isEqualTo("1234");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.23E+18", "1,23457E+18", "1e18", "1234567890123456768.0"})
    void refusesRoundedIds(String cell) {
        assertThatThrownBy(() -> IdCells.read("id", cell)).hasMessageContaining("rounded");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "-1", "1.000", "1,234", "007", "9223372036854775808"})
    void refusesWhatIsNoId(String cell) {
        assertThatThrownBy(() -> IdCells.read("id", cell)).hasMessageContaining("not an id");
    }

    @Test
    void onlySeveralIdsShowThatAColumnWasRounded() {
        List<String> rounded = List.of("1234567890123450000", "2234567890123450000", "3234567890123450000", "7");
        assertThat(IdCells.lookRounded(rounded)).isTrue();
        assertThat(IdCells.lookRounded(rounded.subList(0, 1))).isFalse();
        assertThat(IdCells.lookRounded(List.of(rounded.get(0), rounded.get(1), rounded.get(2), "1234567890123450001")))
                .isFalse();
    }

    @Test
    void guardedTextHoldsNoFormulaAndComesBackUnchanged() {
        Random random = new Random(1);
        String alphabet = "=+-@'\" ;,\t\r\na";
        for (int i = 0; i < 20_000; i++) {
            String text = random.ints(random.nextInt(8), 0, alphabet.length())
                    .mapToObj(letter -> "" + alphabet.charAt(letter))
                    .collect(Collectors.joining());
            String guarded = Formulas.guard(text);
            assertThat(guarded).doesNotContainPattern("(\\A|[;\t\r\n])[\" ]*[-+=@]");
            assertThat(Formulas.unguard(guarded)).isEqualTo(text);
        }
        assertThat(Formulas.guard("It's 1-0, a = b")).isEqualTo("It's 1-0, a = b");
    }
}
