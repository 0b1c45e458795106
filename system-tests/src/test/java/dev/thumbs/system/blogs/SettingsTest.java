package dev.thumbs.system.blogs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What blog-service does with other settings. Each case restarts it. */
@Tag("slow")
class SettingsTest extends SystemTest {

    @Test
    void aSiteWithItsOwnUsersAndPostsTurnsOursOff() {
        Client author = site.newUser();
        long blog = author.postBlog();
        Map<String, String> credentials = Map.of("username", "u" + Site.freshId(), "password", "long enough");
        Map<String, String> text = Map.of("title", "t", "content", "c");
        Site.Change change = site.restartWith(
                "blog-service",
                Map.of(
                        "thumbs.site.accounts", "false",
                        "thumbs.site.public-posting", "false",
                        "thumbs.site.public-likers", "false"));
        try (change) {
            site.admin().post("/api/users", credentials).expectProblem(403, "accounts_off");
            site.admin().post("/api/sessions", credentials).expectProblem(403, "accounts_off");
            author.post("/api/blogs", text).expectProblem(403, "posting_off");
            author.put("/api/blogs/" + blog, text).expectProblem(403, "posting_off");
            author.delete("/api/blogs/" + blog).expectProblem(403, "posting_off");
            assertThat(site.admin()
                            .get("/api/blogs/" + blog + "/thumbs")
                            .expect(200)
                            .header("Cache-Control"))
                    .isEqualTo("no-store");
            author.get("/api/blogs/" + blog + "/thumbs").expectProblem(403, "likers_off");
            assertThat(author.get("/api/site").expect(200).body()).doesNotContain("true");
            Site.await().untilAsserted(() -> author.thumb(blog).expect(200));
        }
    }

    @Test
    void anotherPartitionCountIsRefused() {
        assertThatThrownBy(() -> site.restartWith("blog-service", Map.of("thumbs.partitions", "8"))
                        .close())
                .hasMessageContaining("this database was set up with 16");
    }

    @Test
    void withoutMysqlABlogIsUnavailableAndNeverNotFound() {
        long blog = site.newBlog();
        Client health = site.actuator(site.platform().member("blog-service"));
        site.platform().member("mysql").kill();
        try {
            site.admin().get("/api/blogs/" + blog).expectProblem(503, "database_unavailable");
            site.admin()
                    .post("/api/blogs", Map.of("title", "t", "content", "c"))
                    .expectProblem(503);
            assertThat(health.get("/health").json().at("/components/db/status").asString())
                    .isEqualTo("DOWN");
        } finally {
            site.platform().member("mysql").start();
        }
        Site.await().untilAsserted(() -> site.admin().get("/api/blogs/" + blog).expect(200));
        site.platform().awaitRoutes();
    }
}
