package dev.thumbs.system.drops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.common.model.Partitions;
import dev.thumbs.common.redis.Keys;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** Whatever Redis forgets or gets wrong, MySQL has the last word. */
class LastWordTest extends SystemTest {

    private static final Keys KEYS = new Keys("thumbs:", new Partitions(Partitions.DEFAULT));

    @BeforeAll
    static void repairWhatOtherTestsPlanted() {
        Site.shared()
                .admin()
                .post("/api/admin/jobs/reconcile?param=repair", null)
                .expect(200);
    }

    @Test
    void aLostStockIsRebuiltWithEveryStoredClaim() {
        int earlier = 4500;
        Sale sale = Sale.open(site, earlier + 2, Sale.LONG_HOLD);
        String rows = IntStream.rangeClosed(1, earlier)
                .mapToObj(user -> "(" + sale.id() + "," + user + ",1,'CONFIRMED')")
                .collect(Collectors.joining(","));
        site.sql()
                .sql("INSERT INTO drop_claim (drop_id, user_id, claimed_at, status) VALUES " + rows)
                .update();
        site.sql()
                .sql("UPDATE blog_drop SET confirmed = ? WHERE id = ?")
                .params(earlier, sale.id())
                .update();
        Client holder = sale.thumber();
        await().until(() -> sale.claim(holder).status() / 100 == 2);
        sale.cancel(sale.holder()).expect(204);
        site.awaitSynced();

        try (Jedis redis = site.redis()) {
            assertThat(redis.del(KEYS.stock(sale.id()))).isOne();
        }

        assertThat(sale.remaining()).isOne();
        await().until(() -> sale.claim(holder), reply -> reply.status() != 503).expect(200);
        sale.holder();
        sale.claim(sale.thumber()).expectProblem(409, "sold_out");
    }

    @Test
    void aClaimThatAWrongRedisGrantsCanNeverBeConfirmed() {
        Sale sale = Sale.open(site, 2, Sale.LONG_HOLD);
        sale.confirm(sale.holder()).expect(200);
        try (Jedis redis = site.redis()) {
            redis.hset(KEYS.stock(sale.id()), "stock", "9");
        }
        sale.confirm(sale.holder()).expect(200);

        sale.confirm(sale.holder()).expectProblem(409, "claim_rejected");

        assertThat(reconcile("").expectProblem(409, "drift_found").body()).contains("drops (1 wrong)");
        reconcile("repair").expect(200);
        sale.claim(sale.thumber()).expectProblem(409, "sold_out");
        sale.assertBooksBalance();
    }

    @Test
    void reconcileRepairsTotalsAndClaimsThatEitherSideLacks() {
        Sale sale = Sale.open(site, 3, Sale.LONG_HOLD);
        Client notInRedis = sale.holder();
        Client notInMySql = sale.holder();
        site.awaitSynced();
        site.sql()
                .sql("DELETE FROM drop_claim WHERE drop_id = ? AND user_id = ?")
                .params(sale.id(), notInMySql.id())
                .update();
        try (Jedis redis = site.redis()) {
            redis.hdel(KEYS.stock(sale.id()), "" + notInRedis.id());
        }

        assertThat(reconcile("").expectProblem(409, "drift_found").body()).contains("drops (3 wrong)");
        assertThat(reconcile("repair").expect(200).body())
                .contains(
                        "totals of drop " + sale.id(),
                        "Redis lacked the claim of user " + notInRedis.id(),
                        "MySQL lacked the claim of user " + notInMySql.id());

        reconcile("").expect(200);
        assertThat(sale.rows()).isEqualTo(Map.of(notInRedis.id(), "HELD", notInMySql.id(), "HELD"));
        assertThat(sale.remaining()).isOne();
        sale.assertBooksBalance();
    }

    @Test
    void wavesOfCancelsAndExpiriesKeepTheBooksAndRaiseNoAlarm() {
        Sale sale = Sale.open(site, 30, 1);
        try (Rush rush = new Rush(sale)) {
            AtomicBoolean over = new AtomicBoolean();
            CompletableFuture<Void> crowd = rush.start(100_000, 16, new Rush.Habits(0.02, 0.5), over::get);
            await().until(() -> {
                sale.assertBooksBalance();
                reconcile("").expect(200);
                return crowd.isDone() || rush.granted.size() >= 150;
            });
            over.set(true);
            crowd.join();
            await().until(() -> sale.remaining() == 30 - rush.confirmed.size());
            rush.assertMySqlAgrees();
            assertThat(sale.rows().values()).contains("CANCELLED", "EXPIRED");
        }
    }

    private Reply reconcile(String param) {
        return site.admin().post("/api/admin/jobs/reconcile?param=" + param, null);
    }
}
