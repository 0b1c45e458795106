package dev.thumbs.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class RateLimitsTest extends GatewayTest {

    /** Each is charged, then refused for its id or method, so no service is involved. */
    private static final String WRITE = "PUT /api/blogs/0/thumb";

    private static final String READ = "GET /api/thumbs";

    @Test
    void byDefaultAUserGetsTwentyWritesASecondAndAnAdminAnyNumber() {
        expectAllowance(20, () -> admitted(wire(), 40, WRITE, bearer(site.newUser())));
        assertThat(admitted(wire(), 200, WRITE, bearer(site.admin()))).isEqualTo(200);
    }

    @Test
    void limitsChangeLiveAndFollowTheUserOrTheAddress() {
        String members = "\"userWritesPerSecond\": 3, \"userReadsPerSecond\": 5, \"addressRequestsPerSecond\": 7";
        try (Site.Change ignored = limits(members)) {
            Wire shared = wire();
            expectAllowance(3, () -> admitted(shared, 20, WRITE, bearer(site.newUser())));
            expectAllowance(5, () -> admitted(shared, 20, READ, bearer(site.newUser())));
            expectAllowance(7, () -> admitted(wire(), 20, READ));
        }
    }

    @Test
    void aRefusedThumbIsNotStoredAndWorksAfterTheWait() throws InterruptedException {
        long blog = site.newBlog();
        Client user = site.newUser();
        try (Site.Change ignored = limits("\"userWritesPerSecond\": 1")) {
            await().untilAsserted(() -> {
                user.unthumb(blog);
                assertThat(user.thumb(blog).expectProblem(429, "rate_limited").header("Retry-After"))
                        .isEqualTo("1");
                assertThat(user.state(blog).get("thumbed").asBoolean()).isFalse();
            });
            Thread.sleep(1100);
            user.thumb(blog).expect(200);
        }
    }

    @Test
    void signInsAreLimitedByAddressWhateverTheCallerClaims() {
        try (Site.Change ignored = limits("\"signInsPerMinute\": 2")) {
            Wire caller = wire();
            caller.post("/api/users", "{}").expectProblem(400);
            caller.post("/api/sessions", "{}").expectProblem(400);

            Wire.Answer refusal =
                    caller.post("/api/sessions", "{}", "X-Forwarded-For: 192.0.2.1", bearer(site.newUser()));

            assertThat(refusal.expectProblem(429, "rate_limited").text()).containsIgnoringCase("retry-after: 60");
            wire().post("/api/sessions", "{}").expectProblem(400);
        }
    }

    @Test
    void badTokensAndABlockedUsersWritesAreLimitedToo() {
        Client blocked = site.newUser();
        site.admin().put("/api/admin/users/" + blocked.id() + "/block").expect(204);
        Wire forger = wire();
        try (Site.Change ignored = limits("\"userWritesPerSecond\": 1, \"addressRequestsPerSecond\": 1")) {
            blocked.thumb(1).expectProblem(403, "blocked");
            await().untilAsserted(() -> blocked.thumb(1).expectProblem(429, "rate_limited"));

            forger.get("/api/site", "Authorization: Bearer a.b.c").expectProblem(401, "invalid_token");
            await().untilAsserted(() ->
                    forger.get("/api/site", "Authorization: Bearer a.b.c").expectProblem(429, "rate_limited"));
            assertThat(forger.get("/api/site", bearer(site.newUser())).status()).isEqualTo(200);
        }
    }

    @Test
    void aProxyThatIsNotTrustedIsNamedInTheLog() throws IOException {
        wire().get("/", "X-Forwarded-For: 192.0.2.1");

        assertThat(Files.readString(site.platform().member("gateway").logFile()))
                .containsPattern("X-Forwarded-For from 127.* thumbs.proxies.trusted");
    }

    @Test
    void theOverallCeilingRefusesEveryoneButAdmins() {
        try (Site.Change ignored = limits("\"totalRequestsPerSecond\": 1")) {
            await().untilAsserted(() -> {
                site.newUser().get("/api/thumbs");
                site.newUser().get("/api/thumbs").expectProblem(503, "overloaded");
            });
            assertThat(admitted(wire(), 20, READ, bearer(site.admin()))).isEqualTo(20);
        }
    }

    @Test
    void aMalformedConfigLeavesTheLastGoodOneAndAnEmptyOneTheDefaults() {
        try (Site.Change ignored = limits("\"userWritesPerSecond\": 3")) {
            for (String mistake : List.of("oops", "userWrites", "192.0.2")) {
                site.platform()
                        .publishConfig(
                                LIMITS,
                                switch (mistake) {
                                    case "userWrites" -> "{\"userWrites\": 9}";
                                    case "192.0.2" ->
                                        "{\"userWritesPerSecond\": 9, \"deniedAddresses\": [\"192.0.2\"]}";
                                    default -> mistake;
                                });
                await().until(() -> health("liveLimits").toString().contains(mistake));
                expectAllowance(3, () -> admitted(wire(), 20, WRITE, bearer(site.newUser())));
            }

            site.platform().removeConfig(LIMITS);

            expectAllowance(20, () -> admitted(wire(), 40, WRITE, bearer(site.newUser())));
            assertThat(health("liveLimits").get("status").asString()).isEqualTo("UP");
        }
    }

    @Test
    void aDeniedRangeIsRefusedEverywhereAndItsNeighbourIsNot() {
        int port = site.platform().url().getPort();
        Wire denied = new Wire(port, "127.2.0.127");
        try (Site.Change ignored = site.configure(LIMITS, "{\"deniedAddresses\": [\"127.2.0.0/25\"]}", "{}")) {
            await().untilAsserted(() -> denied.get("/api/blogs").expectProblem(403, "address_denied"));
            denied.get("/api/thumbs?blogIds=1", bearer(site.newUser()), "X-Forwarded-For: 192.0.2.1")
                    .expectProblem(403, "address_denied");
            assertThat(new Wire(port, "127.2.0.128").get("/api/blogs").status()).isEqualTo(200);
        }
        await().until(() -> denied.get("/api/blogs").status() == 200);
    }

    @Test
    @Tag("slow")
    void aGatewayThatStartsOnAMalformedConfigHasTheDefaults() {
        try (Site.Change ignored = site.configure(LIMITS, "oops", "{}")) {
            site.platform().member("gateway").restart();

            assertThat(health("liveLimits").toString()).contains("oops");
            expectAllowance(20, () -> admitted(wire(), 40, WRITE, bearer(site.newUser())));
        }
    }

    /** On a stalled machine a burst can outlast the second and get more, so it is tried again with a new caller. */
    private static void expectAllowance(long allowance, Supplier<Long> burst) {
        await().untilAsserted(() -> assertThat(burst.get()).isEqualTo(allowance));
    }

    /** Sends a burst on one connection, and counts the requests that got past the limits. */
    private static long admitted(Wire from, int count, String request, String... headers) {
        String[] line = request.split(" ", -1);
        String last = Wire.head(line[0], line[1], headers);
        String answers = from.send(last.replace("Connection: close\r\n", "").repeat(count - 1) + last)
                .text();
        return Pattern.compile("HTTP/1.1 400").matcher(answers).results().count();
    }
}
