package dev.thumbs.blog.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.thumbs.blog.db.JsonRows;
import dev.thumbs.common.api.BlogCount;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class TallyTest {

    private static final long DAY = Duration.ofDays(1).toMillis();
    private static final long TODAY = 20_000;

    private final Tally tally = new Tally(new long[] {7, 8, 0, 1, 0, 0, 0});

    @Test
    void heatIsTheSumOfTheRemainingThumbsWhateverTheOrder() {
        Random random = new Random(1);
        List<Long> times = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            if (!times.isEmpty() && random.nextInt(5) < 2) {
                tally.remove(times.remove(random.nextInt(times.size())));
            } else {
                long at = (TODAY + i / 500) * DAY - random.nextLong(5 * DAY);
                times.add(at);
                tally.add(at);
            }
        }
        long[] row = written();
        double expected = times.stream()
                .mapToDouble(at -> Math.pow(0.5, (row[3] * DAY - at) / (DAY / 2.0)))
                .sum();
        assertThat(row[1]).isEqualTo(times.size());
        assertThat((double) row[2] / Heat.UNIT).isCloseTo(expected, within(1e-4));
    }

    @Test
    void theVersionRisesOnceEvenIfTheCountEndsWhereItBegan() {
        assertThat(tally.count()).isEqualTo(new BlogCount(7, 0, 1));
        tally.add(TODAY * DAY);
        tally.remove(TODAY * DAY);
        assertThat(tally.count()).isEqualTo(new BlogCount(7, 0, 2));
        assertThat(written()).containsExactly(7, 0, 0, TODAY);
    }

    @Test
    void aLongSilenceLeavesNoOldHeat() {
        tally.add((TODAY - 32) * DAY); // 64 halvings, which a bare shift would take for none.
        tally.add(TODAY * DAY);
        assertThat(written()[2]).isEqualTo(Heat.UNIT);
    }

    private long[] written() {
        JsonRows rows = new JsonRows();
        tally.writeIfChanged(rows);
        return JsonMapper.shared().readValue(rows.json(), long[][].class)[0];
    }
}
