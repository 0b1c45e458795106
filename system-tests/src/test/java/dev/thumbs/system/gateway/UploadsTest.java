package dev.thumbs.system.gateway;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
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
        await().until(() -> postLarge(wire()) == 201);
    }

    @Test
    void oneAddressUsesUpOnlyItsOwnShare() throws IOException {
        Wire hog = wire();

        await().until(() -> {
            stall(hog, MEBIBYTE);
            return postLarge(hog) == 429;
        });

        assertThat(postLarge(wire())).isEqualTo(201);
    }

    @Test
    void smallBodiesPassEvenWhenManyAddressesHoldAllTheMemory() {
        await().pollInterval(Duration.ofMillis(20)).until(() -> {
            stall(wire(), MEBIBYTE / 4);
            return postLarge(wire()) == 503;
        });

        String credentials = "{\"username\":\"u" + Site.freshId() + "\",\"password\":\"long enough\"}";
        assertThat(wire().post("/api/users", credentials).status()).isEqualTo(201);
    }

    private int postLarge(Wire from) throws IOException {
        try (Socket socket = upload(from, LARGE_BLOG.length(), LARGE_BLOG)) {
            return new Wire.Answer(new String(socket.getInputStream().readNBytes(12), US_ASCII)).status();
        }
    }

    private void stall(Wire from, int length) throws IOException {
        stalled.add(upload(from, length, " ".repeat(length - 1)));
    }

    /** The connection is kept alive, so a refusal doesn't break it while the body is still being sent. */
    private Socket upload(Wire from, int length, String sent) throws IOException {
        String head = Wire.head(
                "POST",
                "/api/blogs",
                bearer(site.newUser()),
                "Content-Type: application/json",
                "Content-Length: " + length);
        return from.open(head.replace("Connection: close\r\n", "") + sent);
    }
}
