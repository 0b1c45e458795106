package dev.thumbs.system.drops;

import static dev.thumbs.system.harness.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Who may win, and what the author and the winners learn of each other. */
class WinnersTest extends SystemTest {

    @Test
    void theAuthorListsClaimsByStatusAndName() {
        Sale sale = Sale.open(site, 5, Sale.LONG_HOLD);
        String name = "获奖者" + Site.freshId();
        Client named = sale.winnerNamed(name);
        Client nameless = sale.holder();
        sale.confirm(nameless).expect(200);
        sale.cancel(sale.holder()).expect(204);

        String path = sale.path() + "/claims?status=confirmed&limit=1";
        JsonNode first = sale.author().get(path).expect(200).json();
        JsonNode second = sale.author()
                .get(path + "&cursor=" + first.get("nextCursor").stringValue())
                .expect(200)
                .json();

        assertThat(first.at("/items/0/username").stringValue()).isEqualTo(name);
        assertThat(first.at("/items/0/userId").asLong()).isEqualTo(named.id());
        assertThat(second.at("/items/0/userId").asLong()).isEqualTo(nameless.id());
        assertThat(List.of(second.at("/items/0/username"), second.get("nextCursor")))
                .allMatch(JsonNode::isNull);
        assertThat(sale.author().get(sale.path() + "/claims?status=cancelled").items())
                .hasSize(1);
        sale.author().get(sale.path() + "/claims?status=won").expectProblem(400, "invalid_status");
    }

    @Test
    void onlyWinnersAndTheAuthorSeeHowToCollect() {
        Map<String, Object> terms = Sale.terms(5, Sale.LONG_HOLD, -1, 3600);
        terms.put("instructions", "secret: booth 4");
        Sale sale = Sale.create(site, terms);
        Client user = sale.thumber();
        String mine = sale.path() + "/claims/me";

        assertThat(List.of(
                        sale.claim(user).expect(201),
                        user.get(mine).expect(200),
                        user.get(sale.path()).expect(200),
                        user.get(sale.listPath()).expect(200),
                        site.anonymous().get(sale.listPath()).expect(200)))
                .noneMatch(reply -> reply.body().contains("secret"));
        assertThat(sale.author().get(sale.listPath()).body()).contains("secret: booth 4");
        assertThat(sale.confirm(user).expect(200).body()).contains("secret: booth 4");

        sale.edit(Map.of("instructions", "secret: booth 5")).expect(200);
        sale.author().delete(sale.path()).expect(204);
        assertThat(user.get(mine).expect(200).body()).contains("secret: booth 5");
    }

    @Test
    void anAuthorCannotClaimTheirOwnUnits() {
        Sale sale = Sale.open(site, 5, Sale.LONG_HOLD);
        sale.author().thumb(sale.blog()).expect(200);

        sale.askForTicket(sale.author()).expectProblem(403, "own_drop");
    }

    @Test
    void aDropCanBeLimitedToThoseWhoHadThumbedBefore() throws InterruptedException {
        Sale sale = Sale.open(site, 5, Sale.LONG_HOLD);
        Client early = sale.thumber();
        Thread.sleep(50);
        sale.edit(Map.of("thumbedBefore", Instant.now())).expect(200);
        Thread.sleep(50);
        Client late = sale.thumber();

        await().until(() -> sale.askForTicket(late), reply -> reply.status() != 503)
                .expectProblem(403, "thumb_too_late");
        site.awaitSynced();
        sale.claim(early).expect(201);
        try (Site.Change pause = site.pauseSync()) {
            sale.askForTicket(sale.thumber()).expectProblem(503);
        }

        sale.edit("{\"thumbedBefore\":null}").expect(200);
        sale.claim(late).expect(201);
    }
}
