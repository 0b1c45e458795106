package dev.thumbs.system.drops;

import static dev.thumbs.system.harness.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.common.model.Partitions;
import dev.thumbs.common.redis.Keys;
import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.RedisTopology;
import dev.thumbs.system.harness.Site;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** A full-size race for 1,000 units, plain and under faults. {@code -Dthumbs.crowd} sets the number of users. */
@Tag("slow")
@Order(Order.DEFAULT + 1)
class FlashSaleTest {

    private static final int STOCK = 1000;
    private static final int CROWD = Integer.getInteger("thumbs.crowd", 200_000);
    private static final int HOLD_SECONDS = 5;
    /** Nearly every unit comes back, so units are being granted at the moment of each fault. */
    private static final Rush.Habits FICKLE = new Rush.Habits(0.003, 0.5);

    @Test
    void exactlyAThousandHoldAClaim() {
        Sale sale = Sale.open(Site.shared(), STOCK, Sale.LONG_HOLD);
        try (Rush rush = new Rush(sale)) {
            rush.start(CROWD, 512, Rush.Habits.HOLD, () -> false).join();

            System.out.println("Plain race: " + rush);
            assertThat(rush.granted).hasSize(STOCK);
            assertThat(rush.soldOut).hasValue(CROWD - STOCK);
            rush.assertMySqlAgrees();
            assertThat(sale.rows().values()).hasSize(STOCK).containsOnly("HELD");
        }
    }

    @Test
    void eachProcessIsKilledInTurn() {
        Site site = Site.shared();
        survive(site, "Each process killed", sale -> {
            for (Member victim : site.platform().members()) {
                sale.awaitGrants();
                victim.kill();
                victim.start();
            }
        });
    }

    @Test
    void redisIsWipedInMidSale() {
        Site site = Site.shared();
        survive(site, "Redis wiped", sale -> {
            for (int i = 0; i < 3; i++) {
                sale.awaitGrants();
                sale.rush().wiped = true;
                try (Jedis redis = site.redis()) {
                    redis.flushAll();
                }
            }
        });
    }

    @Test
    void theClusterMasterOfTheDropIsKilledAndItsSuccessorFrozen() {
        try (Site site =
                Site.start(options -> options.redis(RedisTopology.CLUSTER).withoutXxlAdmin())) {
            survive(site, "Cluster failovers", sale -> {
                failOver(site, sale, Member::kill, Member::start);
                failOver(site, sale, Member::freeze, Member::resume);
            });
        }
    }

    private static void failOver(Site site, Running sale, Consumer<Member> strike, Consumer<Member> bringBack) {
        sale.awaitGrants();
        String key = new Keys("thumbs:", new Partitions(Partitions.DEFAULT))
                .stock(sale.sale().id());
        List<Member> copies = site.platform().redisServers().stream()
                .filter(server -> ask(site, server, redis -> !redis.keys(key).isEmpty()))
                .toList();
        assertThat(copies).hasSize(2);
        int master = isMaster(site, copies.get(0)) ? 0 : 1;
        strike.accept(copies.get(master));
        await().until(() -> isMaster(site, copies.get(1 - master)));
        bringBack.accept(copies.get(master));
        await().until(() -> !isMaster(site, copies.get(master)));
    }

    private static boolean isMaster(Site site, Member server) {
        return ask(site, server, redis -> redis.info("replication").contains("role:master"));
    }

    private static boolean ask(Site site, Member server, Predicate<Jedis> question) {
        try (Jedis redis = site.redis(server)) {
            return question.test(redis);
        }
    }

    private record Running(Sale sale, Rush rush, CompletableFuture<Void> crowd) {

        void awaitGrants() {
            int before = rush.granted.size();
            await().until(() -> crowd.isDone() || rush.granted.size() >= before + 200);
            assertThat(crowd).isNotDone();
            sale.assertBooksBalance();
        }
    }

    /** Injects faults into waves of cancels and expiries, then lets the rest of the crowd confirm all that is left. */
    private static void survive(Site site, String name, Consumer<Running> faults) {
        Sale sale = Sale.open(site, STOCK, HOLD_SECONDS);
        try (Rush rush = new Rush(sale)) {
            AtomicBoolean over = new AtomicBoolean();
            Running running = new Running(sale, rush, rush.start(5_000_000, 32, FICKLE, over::get));
            faults.accept(running);
            running.awaitGrants();
            over.set(true);
            running.crowd().join();
            rush.start(
                            5_000_000,
                            256,
                            Rush.Habits.CONFIRM,
                            () -> rush.users() >= CROWD && rush.confirmed.size() >= STOCK)
                    .join();

            System.out.println(name + ": " + rush);
            rush.assertMySqlAgrees();
            assertThat(rush.confirmed).hasSize(STOCK);
            assertThat(sale.remaining()).isZero();
            assertThat(sale.rows().values()).contains("CANCELLED", "EXPIRED").doesNotContain("HELD");
            assertThat(site.admin()
                            .post("/api/admin/jobs/reconcile?param=repair", null)
                            .expect(200)
                            .body())
                    .doesNotContain("drop " + sale.id());
        }
    }
}
