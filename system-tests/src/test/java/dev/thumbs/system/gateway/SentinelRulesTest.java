package dev.thumbs.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import org.junit.jupiter.api.Test;

class SentinelRulesTest extends GatewayTest {

    private static final String FLOW = "sentinel-flow.json";

    @Test
    void aRuleOnARouteStopsItsWritesBeforeTheService() {
        Client author = site.newUser();
        long blog = author.postBlog();
        String rules = "[{\"resource\":\"blog-removal\",\"count\":0},{\"resource\":\"stream\",\"count\":0},"
                + "{\"resource\":\"claim\",\"count\":0}]";
        try (Site.Change ignored = site.configure(FLOW, rules, "[]")) {
            await().untilAsserted(() -> site.newUser().delete("/api/blogs/1").expectProblem(429, "rate_limited"));

            author.delete("/api/blogs/" + blog).expectProblem(429, "rate_limited");
            author.get("/api/thumbs/stream?blogIds=1").expectProblem(429, "rate_limited");
            author.post("/api/drops/1/claims", "{}").expectProblem(429, "rate_limited");

            site.platform().publishConfig(FLOW, "[{\"resource\":\"blog-removal\",\"cuont\":9}]");
            await().until(() -> health("liveLimits").toString().contains("cuont"));
            author.delete("/api/blogs/" + blog).expectProblem(429, "rate_limited");
        }
        await().until(() -> author.delete("/api/blogs/" + blog).status() == 204);
    }

    @Test
    void aGatewayRuleCountsEachAddressApart() {
        String rule = "[{\"resource\":\"state\",\"count\":1,\"intervalSec\":3600,\"paramItem\":{\"parseStrategy\":0}}]";
        try (Site.Change ignored = site.configure("sentinel-gateway-flow.json", rule, "[]")) {
            Wire eager = wire();
            await().untilAsserted(() -> eager.get("/api/thumbs?blogIds=1").expectProblem(429, "rate_limited"));

            assertThat(wire().get("/api/thumbs?blogIds=1").status()).isEqualTo(200);
        }
        Wire after = wire();
        await().until(() -> after.get("/api/thumbs?blogIds=1").status()
                        + after.get("/api/thumbs?blogIds=1").status()
                == 400);
    }

    @Test
    void aSystemRuleRefusesAsOverloaded() {
        try (Site.Change ignored = site.configure("sentinel-system.json", "[{\"qps\":0}]", "[]")) {
            await().untilAsserted(() -> wire().get("/api/site").expectProblem(503, "overloaded"));
            wire().get("/api/thumbs?blogIds=1").expectProblem(503, "overloaded");
        }
        await().until(() -> wire().get("/api/site").status() == 200);
    }
}
