package dev.thumbs.system.drops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What becomes of a claim. */
class ClaimTest extends SystemTest {

    @Test
    void aThumberClaimsOnceConfirmsAndIsSeenByTheAuthor() {
        Sale sale = Sale.open(site, 1, Sale.LONG_HOLD);
        Client winner = sale.thumber();
        Client loser = sale.thumber();

        JsonNode claim = sale.claim(winner).expect(201).json();
        assertThat(claim.get("status").stringValue()).isEqualTo("held");
        assertThat(sale.remaining()).isZero();
        sale.claim(loser).expectProblem(409, "sold_out");
        assertThat(sale.claim(winner).expect(200).json()).isEqualTo(claim);
        sale.confirm(loser).expectProblem(404, "claim_not_found");

        JsonNode confirmed = sale.confirm(winner).expect(200).json();
        assertThat(confirmed.get("id")).isEqualTo(claim.get("id"));
        assertThat(confirmed.get("status").stringValue()).isEqualTo("confirmed");
        assertThat(sale.confirm(winner).expect(200).json()).isEqualTo(confirmed);
        assertThat(sale.claim(winner).expect(200).json()).isEqualTo(confirmed);
        sale.cancel(winner).expectProblem(409, "claim_confirmed");
        assertThat(sale.author().all(sale.path() + "/claims"))
                .containsExactly(((ObjectNode) confirmed).putNull("username"));
    }

    @Test
    void aCancelledUnitGoesBackOnceEvenBeforeTheSyncHasStoredItsClaim() {
        Sale sale = Sale.open(site, 1, Sale.LONG_HOLD);
        Client first;
        Client second = sale.thumber();
        try (Site.Change pause = site.pauseSync()) {
            first = sale.holder();
            assertThat(sale.status(first)).isEqualTo("held");
            assertThat(sale.rows()).isEmpty();
            sale.claim(second).expectProblem(409, "sold_out");

            sale.cancel(first).expect(204);
            sale.cancel(first).expect(204);
            sale.claim(second).expect(201);
            sale.confirm(first).expectProblem(409, "claim_cancelled");
            assertThat(sale.claim(first).expect(200).body()).contains("cancelled");
            sale.claim(sale.thumber()).expectProblem(409, "sold_out");
            assertThat(site.admin()
                            .post("/api/admin/jobs/reconcile?param=repair", null)
                            .expect(200)
                            .body())
                    .doesNotContain("" + sale.id());
        }
        site.awaitSynced();
        assertThat(sale.rows()).isEqualTo(Map.of(first.id(), "CANCELLED", second.id(), "HELD"));
        sale.assertBooksBalance();
    }

    @Test
    void anErasedUsersUnitGoesBackUnlessTheyHadConfirmed() {
        Sale sale = Sale.open(site, 2, Sale.LONG_HOLD);
        Client holding = sale.holder();
        Client rewarded = sale.holder();
        sale.confirm(rewarded).expect(200);
        site.awaitSynced();

        rewarded.delete("/api/users/me").expect(202);
        holding.delete("/api/users/me").expect(202);

        await().until(() -> sale.remaining() == 1);
        assertThat(sale.rows()).isEqualTo(Map.of(holding.id(), "ERASED", rewarded.id(), "CONFIRMED"));
        sale.holder();
    }

    @Test
    void confirmingAsTheHoldEndsHasOneWinner() {
        Sale sale = Sale.open(site, 13, 2);
        Client idle = sale.holder();
        List<Client> users = Stream.generate(sale::thumber).limit(12).toList();
        List<CompletableFuture<Reply>> confirmations = new ArrayList<>();
        for (Client user : users) {
            Instant end = Instant.parse(
                    sale.claim(user).expect(201).json().get("expiresAt").stringValue());
            long wait = Duration.between(Instant.now(), end).toMillis() - 180 + 20L * confirmations.size();
            confirmations.add(CompletableFuture.supplyAsync(
                    () -> sale.confirm(user),
                    CompletableFuture.delayedExecutor(wait, TimeUnit.MILLISECONDS, task -> new Thread(task).start())));
        }
        await().until(() -> {
            site.admin().post("/api/admin/jobs/dropExpiry", null).expect(200);
            return confirmations.stream().allMatch(CompletableFuture::isDone);
        });

        long won = 0;
        for (int i = 0; i < users.size(); i++) {
            Reply reply = confirmations.get(i).join();
            if (reply.status() == 200) {
                won++;
            } else {
                reply.expectProblem(409, "claim_expired");
            }
            assertThat(sale.status(users.get(i))).isEqualTo(reply.status() == 200 ? "confirmed" : "expired");
        }
        long back = 13 - won;
        await().until(() -> sale.remaining() == back);
        assertThat(sale.status(idle)).isEqualTo("expired");
        sale.assertBooksBalance();
    }

    @Test
    void aCrowdGetsExactlyTheStockAndIsThenRefusedFromMemory() {
        Sale sale = Sale.open(site, 100, Sale.LONG_HOLD);
        double remembered = refusedFromMemory();
        try (Rush rush = new Rush(sale)) {
            rush.start(1500, 128, Rush.Habits.HOLD, () -> false).join();

            assertThat(rush.granted).hasSize(100);
            assertThat(rush.soldOut).hasValue(1400);
            rush.assertMySqlAgrees();
        }
        assertThat(refusedFromMemory()).isGreaterThan(remembered);
        assertThat(sale.author().all(sale.path() + "/claims"))
                .extracting(claim -> claim.get("id"))
                .hasSize(100)
                .doesNotHaveDuplicates();
    }

    private double refusedFromMemory() {
        return site.metric("thumb-service", "thumbs_drops_refused_from_memory_total", "");
    }

    @Test
    void aUnitThatComesBackAfterTheCloseIsShown() {
        Sale sale = Sale.create(site, Sale.terms(1, 9, -1, 8));
        sale.holder();
        assertThat(sale.remaining()).isZero();

        await().until(() -> sale.remaining() == 1);
    }

    @Test
    void aDropThatNobodyHasAskedForLatelyIsNotServedFromAnOldCopy() throws InterruptedException {
        Sale sale = Sale.open(site, 1, Sale.LONG_HOLD);
        sale.remaining();
        sale.author().delete("/api/blogs/" + sale.blog()).expect(204);
        Thread.sleep(1100);

        site.admin().get(sale.path()).expectProblem(404, "drop_not_found");
    }

    @Test
    @Tag("slow")
    void aKnownDropIsServedWhileAHungBlogServiceStillOwesItsRefresh() throws InterruptedException {
        Sale sale = Sale.open(site, 2, Sale.LONG_HOLD);
        sale.claim(sale.thumber()).expect(201);
        Member blogService = site.platform().member("blog-service");
        blogService.freeze();
        try {
            Thread.sleep(1100);

            assertThat(sale.remaining()).isOne();
            assertThat(site.metric("gateway", "thumbs_gateway_batch_unanswered", "drop_terms"))
                    .isOne();
        } finally {
            blogService.resume();
        }
    }

    @Test
    void aDropMustCloseWithinAYear() {
        Client author = site.newUser();

        author.post("/api/blogs/" + author.postBlog() + "/drops", Sale.terms(1, 1, 0, 367 * 86_400))
                .expectProblem(400, "invalid_window");
    }
}
