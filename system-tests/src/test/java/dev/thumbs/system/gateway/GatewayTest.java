package dev.thumbs.system.gateway;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import tools.jackson.databind.JsonNode;

/** What the gateway's tests share. */
abstract class GatewayTest extends SystemTest {

    static final String LIMITS = "thumbs-limits.json";

    /** A caller from an address that no other test uses. */
    Wire wire() {
        return Wire.to(site.platform().url().getPort());
    }

    static String bearer(Client user) {
        return "Authorization: Bearer " + user.token();
    }

    Client actuator() {
        return site.actuator(site.platform().member("gateway"));
    }

    JsonNode health(String component) {
        return actuator().get("/health").expect(200).json().at("/components/" + component);
    }

    /** The sum of the gateway's samples whose line starts with this. */
    double metric(String start) {
        return actuator()
                .get("/prometheus")
                .body()
                .lines()
                .filter(line -> line.startsWith(start))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    /** Puts these JSON members in force until it is closed. A denied marker address shows when they are. */
    Site.Change limits(String members) {
        Wire marker = wire();
        String config = "{%s, \"deniedAddresses\": [\"%s\"]}".formatted(members, marker.address());
        Site.Change change = site.configure(LIMITS, config, "{}");
        await().until(() -> marker.get("/").status() == 403);
        return () -> {
            change.close();
            await().until(() -> marker.get("/").status() == 200);
        };
    }
}
