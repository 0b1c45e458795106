package dev.thumbs.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Uploads that never finish must not keep others out. */
class UploadsTest extends GatewayTest {

    private static final int MEBIBYTE = 1 << 20;
    private static final String LARGE_BLOG = " ".repeat(MEBIBYTE / 2) + "{\"title\":\"Padded\",\"content\":\"x\"}";

    private final List<Socket> stalled = new ArrayList<>();

    @AfterEach
    void hangUp() throws IOException {
        for (Socket socket : stalled) {
            socket.close();
        }
        await().until(() -> postLarge(wire()).status() == 201);
    }

    @Test
    void oneAddressUsesUpOnlyItsOwnShare() throws IOException {
        Wire hog = wire();
        stall(hog, 4);

        await().untilAsserted(() -> postLarge(hog).expectProblem(429, "rate_limited"));
        assertThat(postLarge(wire()).status()).isEqualTo(201);
    }

    @Test
    void smallBodiesPassEvenWhenManyAddressesHoldAllTheMemory() throws IOException {
        for (int address = 0; address < 8; address++) {
            stall(wire(), 4);
        }
        await().untilAsserted(() -> postLarge(wire()).expectProblem(503, "overloaded"));

        String credentials = "{\"username\":\"u" + Site.freshId() + "\",\"password\":\"long enough\"}";
        assertThat(wire().post("/api/users", credentials).status()).isEqualTo(201);
    }

    private Wire.Answer postLarge(Wire from) {
        return from.post("/api/blogs", LARGE_BLOG, bearer(site.newUser()));
    }

    private void stall(Wire from, int uploads) throws IOException {
        Client user = site.newUser();
        String head = Wire.head("POST", "/api/blogs", bearer(user), "Content-Length: " + MEBIBYTE);
        for (int i = 0; i < uploads; i++) {
            stalled.add(from.open(head + " ".repeat(MEBIBYTE - 1)));
        }
    }
}
