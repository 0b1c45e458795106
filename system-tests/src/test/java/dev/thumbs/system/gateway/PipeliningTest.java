package dev.thumbs.system.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.SystemTest;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.Scanner;
import org.junit.jupiter.api.Test;

/** One connection may mix batched requests with forwarded ones. */
class PipeliningTest extends SystemTest {

    @Test
    void requestsSentAtOnceTakeEffectAndAreAnsweredInOrder() throws IOException {
        long blog = site.newBlog();
        String token = "Authorization: Bearer " + site.newUser().token();
        String thumb = "/api/blogs/" + blog + "/thumb";
        String state = "/api/thumbs?blogIds=" + blog;
        List<String> requests = List.of(
                Wire.head("PUT", thumb, token),
                Wire.head("GET", state, token),
                Wire.head("DELETE", thumb, token, "Content-Length: 0"),
                Wire.head("PUT", thumb),
                Wire.head("GET", "/api/blogs/" + blog, token),
                Wire.head("GET", state, token),
                Wire.head("PUT", thumb, token, "Content-Length: 2") + "{}",
                Wire.head("GET", state, token));
        String keptAlive = String.join("", requests).replace("Connection: close\r\n", "");

        try (Socket socket = Wire.to(site.platform().url().getPort()).open(keptAlive)) {
            assertThat(new Scanner(socket.getInputStream(), UTF_8)
                            .findAll("\"thumbed\":(true|false)|sign_in_required\",\"title|thumbCount")
                            .limit(requests.size())
                            .map(found -> found.group().replaceAll("\"thumbed\":|\",.*", "")))
                    .containsExactly(
                            "true", "true", "false", "sign_in_required", "thumbCount", "false", "true", "true");
        }
    }
}
