package dev.thumbs.system.drops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.common.drops.Claim;
import dev.thumbs.common.drops.Tickets;
import dev.thumbs.deploy.platform.Secret;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Who may make a drop, and who gets as far as its stock. */
class GateTest extends SystemTest {

    @Test
    void anAuthorMakesADropThatAnyoneCanSee() {
        Map<String, Object> terms = Sale.terms(5, 60, 600, 1200);
        Sale sale = Sale.create(site, terms);

        JsonNode drop = site.anonymous().get(sale.path()).expect(200).json();
        assertThat(drop.get("title").stringValue()).isEqualTo(terms.get("title"));
        assertThat(drop.get("remaining").intValue()).isEqualTo(5);
        assertThat(Instant.parse(drop.get("serverTime").stringValue()))
                .isBefore(Instant.parse(drop.get("opensAt").stringValue()));
        assertThat(site.anonymous().get("/api/blogs/" + sale.blog() + "/drops").items())
                .extracting(item -> item.get("id"))
                .containsExactly(drop.get("id"));
        site.newUser().get(sale.path() + "/claims").expectProblem(403, "not_author");
    }

    @Test
    void badTermsAndStrangersStoreNothing() {
        Client author = site.newUser();
        String path = "/api/blogs/" + author.postBlog() + "/drops";
        Map<String, List<Object>> mistakes = Map.of(
                "title", List.of(" ", "\u200B\u3164", 7, "x".repeat(201)),
                "stock", List.of(0, -1, 1.5, "9", 1_000_001, 1L << 32),
                "instructions", List.of(7, "x".repeat(1001)),
                "thumbedBefore", List.of("soon", 5),
                "quantity", List.of(3),
                "holdSeconds", List.of(0, 604_801),
                "opensAt", List.of("soon", 5, "9999-01-01T00:00:00Z"),
                "closesAt", List.of("2001-01-01T00:00:00Z", List.of()));
        mistakes.forEach((field, values) -> values.forEach(value -> {
            Map<String, Object> terms = Sale.terms(1, 1, -1, 600);
            terms.put(field, value);
            assertThat(site.admin().post(path, terms).expectProblem(400).body()).contains(field);
        }));
        Map<String, Object> good = Sale.terms(1, 1, -1, 600);
        author.post(path, "{").expectProblem(400);
        author.post(path, "[]").expectProblem(400);
        site.anonymous().post(path, good).expectProblem(401);
        site.newUser().post(path, good).expectProblem(403, "not_author");
        author.post("/api/blogs/" + Site.freshId() + "/drops", good).expectProblem(404, "blog_not_found");
        assertThat(author.get(path).items()).isEmpty();

        author.get("/api/drops/" + Site.freshId()).expectProblem(404, "drop_not_found");
        author.get("/api/drops/7.9").expectProblem(400, "invalid_id");
    }

    @Test
    void aRepeatUnderOneIdempotencyKeyGetsTheFirstAnswerAndMakesNothing() {
        Client author = site.newUser();
        String path = "/api/blogs/" + author.postBlog() + "/drops";
        Client once = author.withHeader("Idempotency-Key", "first try");
        Map<String, Object> terms = Sale.terms(1, 1, -1, 600);

        JsonNode first = once.post(path, terms).expect(201).json();

        assertThat(once.post(path, terms).expect(201).json()).isEqualTo(first);
        once.post(path, Sale.terms(2, 1, -1, 600)).expectProblem(422, "idempotency_key_reused");
        assertThat(author.get(path).items()).hasSize(1);
        author.post(path, first).expect(201);
    }

    @Test
    void eachKindOfBadClaimHasItsOwnCodeAndTakesNothing() {
        Sale sale = Sale.open(site, 5, Sale.LONG_HOLD);
        Sale other = Sale.open(site, 5, Sale.LONG_HOLD);
        Client user = sale.thumber();
        String ticket = sale.ticket(user);
        Claim.Key key = new Claim.Key(sale.id(), user.id());

        sale.askForTicket(site.newUser()).expectProblem(403, "thumb_required");
        sale.askForTicket(site.anonymous()).expectProblem(401);
        for (String forged : List.of("", "!", ticket + "A", new Tickets("a guess").issue(key, Long.MAX_VALUE))) {
            sale.claim(user, forged).expectProblem(403, "ticket_invalid");
        }
        sale.claim(sale.thumber(), ticket).expectProblem(403, "ticket_not_yours");
        other.claim(user, ticket).expectProblem(403, "ticket_other_drop");
        sale.claim(user, ownTickets().issue(key, 1)).expectProblem(403, "ticket_expired");
        user.post(sale.path() + "/claims", "{").expectProblem(400, "malformed_json");
        user.post(sale.path() + "/claims", null).expectProblem(400, "ticket_required");

        site.admin().put("/api/admin/users/" + user.id() + "/block").expect(204);
        await().until(() -> sale.askForTicket(user).status() == 403);
        sale.claim(user, ticket).expectProblem(403, "blocked");

        assertThat(List.of(sale.remaining(), other.remaining())).containsOnly(5L);
    }

    @Test
    void theWindowIsByServerTime() {
        Sale future = Sale.create(site, Sale.terms(5, 60, 600, 1200));
        Client early = future.thumber();
        future.askForTicket(early).expectProblem(409, "drop_not_open");
        future.claim(early, "none can exist yet").expectProblem(409, "drop_not_open");

        Sale brief = Sale.create(site, Sale.terms(5, 60, -1, 3));
        Client late = brief.thumber();
        await().until(() -> brief.askForTicket(late).status() != 200);
        brief.askForTicket(late).expectProblem(409, "drop_closed");
        String stillValid = ownTickets().issue(new Claim.Key(brief.id(), late.id()), Long.MAX_VALUE);
        brief.claim(late, stillValid).expectProblem(409, "drop_closed");
        assertThat(brief.remaining()).isEqualTo(5);
    }

    @Test
    void aDropGoesWithItsBlog() {
        Sale sale = Sale.open(site, 5, Sale.LONG_HOLD);
        Client user = sale.holder();
        sale.author().delete("/api/blogs/" + sale.blog()).expect(204);

        sale.confirm(user).expectProblem(404, "drop_not_found");
        await().untilAsserted(() -> user.get(sale.path()).expectProblem(404, "drop_not_found"));
    }

    private Tickets ownTickets() {
        return new Tickets(site.platform().secret(Secret.SERVICE));
    }
}
