package dev.thumbs.system.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.faults.FakeClock;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class GatewayFaultsTest extends GatewayTest {

    @Test
    void aClockThatStepsBackLocksNobodyOut() {
        String write = Wire.head("PUT", "/api/blogs/0/thumb", bearer(site.newUser()));
        Wire user = wire();
        String read = "/api/thumbs?blogIds=0";
        String one = "[{\"resource\":\"state\",\"count\":1}]";
        try (FakeClock clock = FakeClock.install(site, "gateway");
                Site.Change limits = limits("\"userWritesPerSecond\": 1");
                Site.Change flow = site.configure("sentinel-flow.json", one, "[]");
                Site.Change gatewayFlow = site.configure("sentinel-gateway-flow.json", one, "[]")) {
            clock.shift(Duration.ofMinutes(10));
            await().until(() -> user.get(read).status() == 429);
            await().until(() -> user.send(write).status() == 429);

            clock.shift(Duration.ZERO);

            await().until(() -> user.get(read).status() == 400);
            await().until(() -> user.send(write).status() == 400);
            await().until(() -> user.get(read).status() == 429);
        }
    }

    @Test
    void runningOutOfDirectMemoryEndsTheProcess() throws IOException {
        long large = site.newUser().postBlog("Large", "😀".repeat(50_000));
        String requests = Wire.head("GET", "/api/blogs/" + large, bearer(site.admin()))
                .replace("Connection: close\r\n", "")
                .repeat(2);
        Member gateway = site.platform().member("gateway");
        List<Socket> unread = new ArrayList<>();
        try (Site.Change ignored = site.restartWith(
                (options, name) -> options.jvmOption(name, "-XX:MaxDirectMemorySize=24m"), "gateway")) {
            while (unread.size() < 400) {
                unread.add(wire().openNarrow(""));
            }
            for (Socket socket : unread) {
                var unused = catchThrowable(
                        () -> socket.getOutputStream().write(requests.getBytes(UTF_8))); // It may have ended.
            }

            await().until(() -> !gateway.isRunning());

            assertThat(Files.readString(gateway.logFile())).containsPattern("OutOf(Direct)?MemoryError");
        } finally {
            for (Socket socket : unread) {
                socket.close();
            }
        }
    }
}
