package dev.thumbs.system.drops;

import static dev.thumbs.system.harness.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.faults.FakeClock;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.SystemTest;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A wrong clock ends no hold, and stops no sale for good. */
@Tag("slow")
class DropClockTest extends SystemTest {

    @Test
    void holdsAndSalesOutliveAClockThatIsWrongForSomeSeconds() throws Exception {
        try (FakeClock clock = FakeClock.install(site, "redis", "blog-service")) {
            Sale sale = Sale.open(site, 2, Sale.LONG_HOLD);
            Client first = sale.holder();
            Client second = sale.thumber();
            String ticket = sale.ticket(second);
            site.awaitSynced();

            clock.shift(Duration.ofDays(30));
            JsonNode claim = await().until(() -> sale.claim(second, ticket), reply -> reply.status() < 500)
                    .json();
            site.admin().post("/api/admin/jobs/dropExpiry", null).expect(200);
            clock.shift(Duration.ZERO);

            assertThat(Instant.parse(claim.get("claimedAt").stringValue()))
                    .isBetween(Instant.now().minusSeconds(60), Instant.now());
            sale.confirm(first).expect(200);
            sale.cancel(second).expect(204);
            Client third = sale.thumber();
            await().until(() -> sale.claim(third).status() / 100 == 2);
        }
    }
}
