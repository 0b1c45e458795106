package dev.thumbs.system.drops;

import static dev.thumbs.system.harness.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.common.model.Partitions;
import dev.thumbs.common.redis.Keys;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** What drops can keep in Redis, and for how long. */
class StockLifeTest extends SystemTest {

    private static final Keys KEYS = new Keys("thumbs:", new Partitions(Partitions.DEFAULT));
    private static final long YEAR_SECONDS = 365 * 86_400;

    @AutoClose
    private Jedis redis;

    @BeforeEach
    void connect() {
        redis = site.redis();
    }

    @Test
    void anAuthorHasAShareOfDrops() {
        Sale first = Sale.open(site, 1, Sale.LONG_HOLD);
        Map<String, Object> terms = Sale.terms(1, 1, -1, YEAR_SECONDS);
        String otherPost = "/api/blogs/" + first.author().postBlog() + "/drops";
        // The admin makes them in the author's name, as the author would meet the rate limit.
        for (int made = 1; made < 100; made++) {
            site.admin().post(otherPost, terms).expect(201);
        }

        first.author().post(first.listPath(), terms).expectProblem(409, "too_many_drops");
        Sale.open(site, 1, Sale.LONG_HOLD);
        first.author().delete(first.path()).expect(204);
        first.author().post(first.listPath(), terms).expect(201);
    }

    @Test
    void aStockLivesAnHourAndComesBackWithItsUnsyncedClaims() {
        Sale sale = Sale.create(site, Sale.terms(3, Sale.LONG_HOLD, -1, YEAR_SECONDS));
        String key = KEYS.stock(sale.id());
        Client synced = sale.holder();
        assertThat(redis.ttl(key)).isBetween(1L, 3600L);
        site.awaitSynced();

        try (Site.Change pause = site.pauseSync()) {
            Client unsynced = sale.holder();
            redis.pexpire(key, 0);
            assertThat(sale.status(unsynced)).isEqualTo("held");

            redis.pexpire(key, 0);
            sale.holder();
            sale.claim(sale.thumber()).expectProblem(409, "sold_out");
            sale.claim(synced).expect(200);
            sale.claim(unsynced).expect(200);
        }
        site.awaitSynced();
        assertThat(sale.rows().values()).containsExactly("HELD", "HELD", "HELD");
    }

    @Test
    void aDropLeavesRedisWhenItIsCalledOffOrItsPostOrItsAuthorGoes() {
        List<Sale> sales = Stream.generate(() -> Sale.open(site, 2, Sale.LONG_HOLD))
                .limit(3)
                .toList();
        sales.forEach(Sale::holder);
        String[] keys = sales.stream().map(sale -> KEYS.stock(sale.id())).toArray(String[]::new);
        assertThat(redis.exists(keys)).isEqualTo(3);

        sales.get(0).author().delete(sales.get(0).path()).expect(204);
        sales.get(1).author().delete("/api/blogs/" + sales.get(1).blog()).expect(204);
        sales.get(2).author().delete("/api/users/me").expect(202);

        await().pollInSameThread().until(() -> redis.exists(keys) == 0);
    }

    @Test
    void aStockFromBeforeRevisionsGetsAShortLifeAndKeepsItsClaims() {
        Sale sale = Sale.open(site, 2, Sale.LONG_HOLD);
        String key = KEYS.stock(sale.id());
        Client holder = sale.holder();

        redis.hdel(key, "revision");
        redis.expire(key, YEAR_SECONDS);
        site.sql()
                .sql("UPDATE blog_drop SET revision = DEFAULT, published = DEFAULT WHERE id = ?")
                .param(sale.id())
                .update();

        await().pollInSameThread().until(() -> redis.ttl(key) <= 3600);
        sale.claim(holder).expect(200);
        sale.holder();
        sale.claim(sale.thumber()).expectProblem(409, "sold_out");
    }
}
