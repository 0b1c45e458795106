package dev.thumbs.system.drops;

import static dev.thumbs.system.harness.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.common.drops.DropApi;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Correcting a drop, and calling it off. */
class EditTest extends SystemTest {

    @Test
    void aCorrectionIsInForceWhenItIsAnswered() {
        Sale sale = Sale.open(site, 1, Sale.LONG_HOLD);
        sale.holder();
        Client second = sale.thumber();
        sale.claim(second).expectProblem(409, "sold_out");

        ObjectNode sentBack = (ObjectNode) second.get(sale.path()).json();
        JsonNode changed = sale.edit(sentBack.put("title", "Two mugs").put("stock", 2))
                .expect(200)
                .json();

        assertThat(changed.get("remaining").intValue()).isOne();
        assertThat(second.get(sale.path()).json().get("title").stringValue()).isEqualTo("Two mugs");
        sale.claim(second).expect(201);
        sale.edit(Map.of("opensAt", Instant.now().plusSeconds(600))).expect(200);
        sale.askForTicket(second).expectProblem(409, "drop_not_open");
    }

    @Test
    void aBadCorrectionChangesNothing() {
        Sale sale = Sale.open(site, 5, Sale.LONG_HOLD);
        List<JsonNode> before = listed(sale, sale.author());

        sale.edit(Map.of("title", "New", "stock", 0)).expectProblem(400, "invalid_stock");
        sale.edit("{\"stock\":null}").expectProblem(400, "invalid_stock");
        sale.edit(Map.of("title", "\u200B")).expectProblem(400, "invalid_title");
        sale.edit(Map.of("closesAt", "2001-01-01T00:00:00Z")).expectProblem(400, "invalid_window");
        sale.edit(Map.of("opensAt", Instant.now().plusSeconds(7200))).expectProblem(400, "invalid_window");
        sale.edit(Map.of("holdSeconds", 5)).expectProblem(400, "invalid_hold");
        assertThat(sale.edit(Map.of("stok", 3))
                        .expectProblem(400, "unknown_parameter")
                        .body())
                .contains("stok");
        site.newUser().send("PATCH", sale.path(), Map.of("stock", 1)).expectProblem(403, "not_author");
        site.newUser().delete(sale.path()).expectProblem(403, "not_author");
        site.anonymous().delete(sale.path()).expectProblem(401);
        sale.author().delete("/api/drops/" + Site.freshId()).expectProblem(404, "drop_not_found");

        assertThat(listed(sale, sale.author())).isEqualTo(before);
    }

    @Test
    void theStockCannotGoBelowClaimsThatOnlyRedisHas() {
        Sale sale = Sale.open(site, 5, Sale.LONG_HOLD);
        try (Site.Change pause = site.pauseSync()) {
            sale.cancel(sale.holder()).expect(204);
            sale.holder();
            sale.holder();

            sale.edit(Map.of("stock", 1, "title", "Not this")).expectProblem(409, "stock_too_low");
            assertThat(sale.author().get(sale.path()).body()).doesNotContain("Not this");
            sale.holder();
            sale.edit(Map.of("stock", 3)).expect(200);
            sale.claim(sale.thumber()).expectProblem(409, "sold_out");
        }
        site.awaitSynced();
        assertThat(sale.rows().values()).containsExactlyInAnyOrder("CANCELLED", "HELD", "HELD", "HELD");
    }

    @Test
    void cutsDuringARushLoseNoClaimAndOversellNothing() {
        Sale sale = Sale.open(site, 10, Sale.LONG_HOLD);
        try (Rush rush = new Rush(sale)) {
            AtomicBoolean over = new AtomicBoolean();
            CompletableFuture<Void> crowd = rush.start(100_000, 16, Rush.Habits.HOLD, over::get);
            await().until(() -> !rush.granted.isEmpty());
            for (int margin = 0; margin < 16; margin += 2) {
                sale.edit(Map.of("stock", 100_000)).expect(200);
                Reply cut = sale.edit(Map.of("stock", rush.granted.size() + margin));
                if (cut.status() != 200) {
                    cut.expectProblem(409, "stock_too_low");
                }
            }
            int stock = await().until(
                            () -> sale.edit(Map.of("stock", rush.granted.size() + 40)), reply -> reply.status() == 200)
                    .json()
                    .get("stock")
                    .intValue();
            await().until(() -> sale.remaining() == 0);
            over.set(true);
            crowd.join();
            site.awaitSynced();

            assertThat(rush.granted).hasSize(stock);
            assertThat(sale.rows().values()).hasSize(stock).containsOnly("HELD");
        }
    }

    /** Each edit is made as by a thumb-service that dies right after its call to blog-service. */
    @Test
    void anEditThatIsCutShortIsFinishedOrUndone() {
        Sale sale = Sale.open(site, 2, Sale.LONG_HOLD);
        sale.holder();

        editInMySqlOnly(sale, 9);
        await().until(() -> sale.remaining() == 8);

        editInMySqlOnly(sale, 3);
        await().until(() -> sale.remaining() == 2);
        await().until(() -> sale.remaining() == 8);
    }

    @Test
    void callingOffEndsEveryHoldAndKeepsTheWinners() {
        Sale sale = Sale.open(site, 5, Sale.LONG_HOLD);
        Client winner = sale.holder();
        sale.confirm(winner).expect(200);
        Client holder = sale.holder();
        Client unsynced;
        try (Site.Change pause = site.pauseSync()) {
            unsynced = sale.holder();
            sale.author().delete(sale.path()).expect(204);
            sale.confirm(unsynced).expectProblem(404, "drop_not_found");
        }
        sale.author().delete(sale.path()).expect(204);
        site.awaitSynced();

        sale.askForTicket(sale.thumber()).expectProblem(404, "drop_not_found");
        sale.edit(Map.of("stock", 9)).expectProblem(404, "drop_not_found");
        sale.confirm(holder).expectProblem(409, "claim_called_off");
        assertThat(List.of(sale.status(winner), sale.status(unsynced))).containsExactly("confirmed", "called_off");
        assertThat(sale.author().all(sale.path() + "/claims")).hasSize(3);
        assertThat(listed(sale, holder)).isEmpty();
        for (Client party : List.of(winner, sale.author())) {
            assertThat(listed(sale, party))
                    .singleElement()
                    .matches(drop -> drop.get("calledOff").booleanValue());
        }
        sale.assertBooksBalance();
    }

    private void editInMySqlOnly(Sale sale, int stock) {
        Map<String, Object> editor = Map.of("userId", sale.author().id(), "admin", false);
        site.internal(site.platform().member("blog-service"))
                .post(DropApi.EDITS, Map.of("editor", editor, "dropId", sale.id(), "changes", Map.of("stock", stock)))
                .expect(200);
    }

    private static List<JsonNode> listed(Sale sale, Client viewer) {
        List<JsonNode> drops = viewer.get(sale.listPath()).expect(200).items();
        drops.forEach(drop -> ((ObjectNode) drop).remove("serverTime"));
        return drops;
    }
}
