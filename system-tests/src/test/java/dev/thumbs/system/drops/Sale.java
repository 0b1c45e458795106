package dev.thumbs.system.drops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** A new author's drop on a new blog, and what users can do with it. */
record Sale(Site site, Client author, long blog, long id, int stock) {

    static final int LONG_HOLD = 3600;
    static final String PASSWORD = "a long password";

    static Map<String, Object> terms(int stock, int holdSeconds, long opensInSeconds, long closesInSeconds) {
        Instant now = Instant.now();
        return new HashMap<>(Map.of(
                "title",
                "贴纸 <b>stickers</b> 🎁",
                "stock",
                stock,
                "opensAt",
                now.plusSeconds(opensInSeconds),
                "closesAt",
                now.plusSeconds(closesInSeconds),
                "holdSeconds",
                holdSeconds));
    }

    static Sale open(Site site, int stock, int holdSeconds) {
        return create(site, terms(stock, holdSeconds, -1, 3600));
    }

    static Sale create(Site site, Map<String, Object> terms) {
        Client author = site.newUser();
        long blog = author.postBlog();
        long id =
                author.post("/api/blogs/" + blog + "/drops", terms).expect(201).id("id");
        return new Sale(site, author, blog, id, (int) terms.get("stock"));
    }

    String path() {
        return "/api/drops/" + id;
    }

    String listPath() {
        return "/api/blogs/" + blog + "/drops";
    }

    /** Where the web page shows the drop. */
    String route() {
        return "/blogs/" + blog;
    }

    Reply edit(Object changes) {
        return author.send("PATCH", path(), changes);
    }

    Client thumberNamed(String username) {
        Reply account = Site.await()
                .until(
                        () -> site.anonymous().post("/api/users", Map.of("username", username, "password", PASSWORD)),
                        reply -> reply.status() != 429)
                .expect(201);
        Client user = site.anonymous()
                .as(account.id("userId"), account.json().get("token").stringValue());
        user.thumb(blog).expect(200);
        return user;
    }

    Client winnerNamed(String username) {
        Client user = thumberNamed(username);
        claim(user).expect(201);
        confirm(user).expect(200);
        return user;
    }

    Client thumber() {
        Client user = site.newUser();
        user.thumb(blog).expect(200);
        return user;
    }

    Client holder() {
        Client user = thumber();
        claim(user).expect(201);
        return user;
    }

    Reply askForTicket(Client user) {
        return user.post(path() + "/ticket", null);
    }

    String ticket(Client user) {
        return askForTicket(user).expect(200).json().get("ticket").stringValue();
    }

    Reply claim(Client user) {
        return claim(user, ticket(user));
    }

    Reply claim(Client user, String ticket) {
        return user.post(path() + "/claims", Map.of("ticket", ticket));
    }

    Reply confirm(Client user) {
        return user.post(path() + "/claims/me/confirm", null);
    }

    Reply cancel(Client user) {
        return user.delete(path() + "/claims/me");
    }

    String status(Client user) {
        return user.get(path() + "/claims/me").expect(200).json().get("status").asString();
    }

    long remaining() {
        return site.admin().get(path()).expect(200).json().get("remaining").longValue();
    }

    /** Each claimant's status in MySQL. */
    Map<Long, String> rows() {
        Map<Long, String> rows = new HashMap<>();
        site.sql()
                .sql("SELECT user_id, status FROM drop_claim WHERE drop_id = ?")
                .param(id)
                .query(row -> {
                    rows.put(row.getLong(1), row.getString(2));
                });
        return rows;
    }

    /** In one snapshot, the held rows, the confirmed rows and the stored remainder make up the stock. */
    void assertBooksBalance() {
        Map<String, Object> books = site.sql().sql("""
                        SELECT stock - held - confirmed AS remaining, (SELECT COUNT(*) FROM drop_claim
                            WHERE drop_id = d.id AND status IN ('HELD', 'CONFIRMED')) AS taken
                        FROM blog_drop d WHERE id = ?""").param(id).query().singleRow();
        long remaining = ((Number) books.get("remaining")).longValue();
        assertThat(remaining).isBetween(0L, (long) stock);
        assertThat(((Number) books.get("taken")).longValue() + remaining).isEqualTo(stock);
    }
}
