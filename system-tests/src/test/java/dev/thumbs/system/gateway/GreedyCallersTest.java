package dev.thumbs.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Callers who stay within the rate limits, and hold on to all that they get. */
class GreedyCallersTest extends GatewayTest {

    private static final String UNSENT = "thumbs_gateway_unsent_bytes";
    private static final String CUT_OFF = "thumbs_gateway_refusals_total{limit=\"connections\"";

    private final long blog = site.newBlog();
    private final List<AutoCloseable> held = new ArrayList<>();

    @AfterEach
    void letGo() throws Exception {
        for (AutoCloseable connection : held) {
            connection.close();
        }
        await().until(() -> metric(UNSENT) + metric("thumbs_gateway_streams") == 0);
    }

    @Test
    void answersThatAreNeverReadTakeOnlyTheirAddressesShare() throws IOException {
        String request = requestForALargePost();
        Wire hog = wire();
        double cutOffBefore = metric(CUT_OFF);

        for (int i = 0; i < 250; i++) {
            held.add(hog.openNarrow(request));
        }

        DoubleSummaryStatistics unsent = new DoubleSummaryStatistics();
        await().until(() -> {
            unsent.accept(metric(UNSENT));
            return metric(CUT_OFF) > cutOffBefore;
        });
        unsent.accept(metric(UNSENT));
        assertThat(unsent.getMax() / (1 << 20)).isBetween(8.0, 16.0);
        expectNewcomerServed();
        assertThat(wire().send(request.replace("keep-alive", "close")).text()).hasSizeGreaterThan(100_000);
    }

    @Test
    @Tag("slow")
    void aReaderWhoHasStoppedIsCutOffEvenWithinTheShare() throws IOException {
        held.add(wire().openNarrow(requestForALargePost()));
        await().until(() -> metric(UNSENT) > 0);

        await().until(() -> metric(UNSENT) == 0);
    }

    @Test
    void idleConnectionsTakeOnlyTheirAddressesShareAndEndWithADenial() throws IOException {
        Wire hog = wire();
        Socket first = hog.open("");
        held.add(first);
        for (int i = 1; i < 2000; i++) {
            held.add(hog.open(""));
        }
        await().until(() -> metric("thumbs_gateway_connections") >= 2000);

        try (Socket beyond = hog.open("")) {
            assertThat(beyond.getInputStream().read()).isEqualTo(-1);
        }
        expectNewcomerServed();

        try (Site.Change ignored = site.configure(LIMITS, "{\"deniedAddresses\": [\"" + hog.address() + "\"]}", "{}")) {
            assertThat(first.getInputStream().read()).isEqualTo(-1);
            await().until(() -> metric("thumbs_gateway_connections") < 1000);
        }
    }

    @Test
    void fiveAddressesThatWatchUnknownBlogsLeaveRoomForOthers() throws IOException {
        for (int address = 0; address < 5; address++) {
            Wire hog = wire();
            for (int stream = 0; stream < 100; stream++) {
                String ids = Stream.generate(() -> Long.toString(Site.freshId()))
                        .limit(100)
                        .collect(Collectors.joining(","));
                Socket socket = hog.open(Wire.head("GET", "/api/thumbs/stream?blogIds=" + ids));
                held.add(socket);
                socket.getInputStream().read();
            }
        }
        assertThat(metric("thumbs_gateway_watched_blogs")).isBetween(25_000.0, 45_000.0);

        try (EventReader newcomer = new EventReader(wire(), blog)) {
            expectNewcomerServed();
            assertThat(newcomer.countsUntil(1)).isSorted();
        }
    }

    private String requestForALargePost() {
        long large = site.newUser().postBlog("Large", "😀".repeat(50_000));
        return Wire.head("GET", "/api/blogs/" + large, bearer(site.admin())).replace(": close", ": keep-alive");
    }

    private void expectNewcomerServed() {
        Wire newcomer = wire();
        assertThat(newcomer.get("/").status()).isEqualTo(200);
        assertThat(newcomer.get("/api/blogs").status()).isEqualTo(200);
        assertThat(newcomer.send(Wire.head("PUT", "/api/blogs/" + blog + "/thumb", bearer(site.newUser())))
                        .status())
                .isEqualTo(200);
    }
}
