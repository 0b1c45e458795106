package dev.thumbs.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.system.harness.Client;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedCacheTest extends GatewayTest {

    @Test
    void aCacheThatKeepsEveryAnswerItMayShowsNobodyAnothersAnswer(@TempDir Path folder) throws IOException {
        Client user = site.newUser();
        long blog = user.postBlog();
        Platform platform = site.platform();
        try (Nginx nginx = Nginx.startCaching(
                folder, platform.sparePort(17), platform.url().getPort())) {
            Wire visitor = Wire.to(nginx.port());
            assertThat(visitor.get("/thumb-button.js").text()).contains("X-Cache: MISS");
            assertThat(visitor.get("/thumb-button.js").text()).contains("X-Cache: HIT");

            for (String path : List.of(
                    "/api/admin/export/thumbs", "/api/admin/sync", "/api/admin/sync/set-aside", "/api/admin/chores")) {
                assertThat(visitor.get(path, bearer(site.admin())).status()).isEqualTo(200);
                visitor.get(path).expectProblem(401);
            }
            for (String path : List.of("/api/users/me", "/api/users/me/thumbs", "/api/thumbs?blogIds=" + blog)) {
                assertThat(visitor.get(path, bearer(user)).status()).isEqualTo(200);
                assertThat(visitor.get(path).text()).doesNotContain("X-Cache: HIT");
            }
        }
    }
}
