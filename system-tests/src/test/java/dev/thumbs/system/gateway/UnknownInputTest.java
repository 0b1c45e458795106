package dev.thumbs.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Input that a service would not act on is refused by name, and nothing is done. */
class UnknownInputTest extends SystemTest {

    @Test
    void aPurgeThatNamesOneBlogIsNotAPurgeOfAll() {
        long blog = site.newBlog();
        Client user = site.newUser();
        user.thumb(blog).expect(200);
        String thumbs = "/api/admin/users/" + user.id() + "/thumbs";

        refused(site.admin().delete(thumbs + "?blogId=5"), "blogId");
        refused(site.admin().delete(thumbs + "?Since=2030-01-01T00:00:00Z"), "Since");
        refused(site.admin().send("DELETE", thumbs, Map.of("since", "2030-01-01T00:00:00Z")), "body");

        assertThat(site.admin().get("/api/admin/audit?limit=100").items())
                .noneMatch(action -> action.get("subjectId").asString().equals("" + user.id()));
        assertThat(user.state(blog).get("thumbed").asBoolean()).isTrue();
    }

    @Test
    void aMemberThatARouteDoesNotKnowIsNamed() {
        Client author = site.newUser();

        refused(author.post("/api/blogs", Map.of("title", "T", "content", "C", "draft", true)), "draft");
        refused(
                site.admin().put("/api/admin/blogs/" + Site.freshId(), Map.of("authorId", "1", "hidden", true)),
                "hidden");

        site.anonymous().get("/api/users/" + author.id()).expectProblem(404, "user_not_found");
    }

    @Test
    void everyServiceRefusesAnUnknownQueryParameter() {
        refused(site.anonymous().get("/api/blogs?sort=oldest"), "sort");
        refused(site.admin().get("/api/admin/sync?partition=3"), "partition");
        refused(site.admin().post("/api/admin/jobs/reconcile?repair=true", null), "repair");
    }

    @Test
    void aCacheBusterAndAnEmptyObjectNameNothing() {
        site.anonymous().get("/api/blogs/trending?_=1700000000&limit=5").expect(200);
        site.admin()
                .send("DELETE", "/api/admin/users/" + Site.freshId() + "/block", "{}")
                .expect(204);
    }

    private static void refused(Reply reply, String name) {
        assertThat(reply.expectProblem(400, "unknown_parameter")
                        .json()
                        .get("detail")
                        .asString())
                .contains(name);
    }
}
