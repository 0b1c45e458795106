package dev.thumbs.system.thumbs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.checker.Tally;
import dev.thumbs.system.checker.Workload;
import dev.thumbs.system.faults.Trial;
import dev.thumbs.system.harness.SystemTest;
import java.time.Duration;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Order(Order.DEFAULT + 1)
class MixedLoadTest extends SystemTest {

    @Test
    void rowsAndCountsEndAsTheAnswersImply() throws Exception {
        assertThat(site.members("thumb-service")).hasSize(2);
        assertThat(site.members("job-executor")).hasSize(2);
        Trial.survive(site, "no fault, 10,000 users", new Workload(10_000, 150, 8000, 1), trial -> {
            Tally total = trial.load.total();
            await().atMost(Duration.ofMinutes(10)).until(() -> total.acknowledged() >= 200_000);
            trial.note(total.toString());
        });
    }
}
