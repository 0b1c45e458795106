package dev.thumbs.system.moderation;

import static dev.thumbs.system.blogs.Seeds.thumb;
import static dev.thumbs.system.blogs.Seeds.unthumb;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.blogs.Seeds;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What {@code POST /api/admin/thumbs} refuses. */
class BulkThumbsTest extends SystemTest {
    private final Seeds seeds = new Seeds(site);
    private final Client admin = site.admin();
    private final List<Long> blogs = seeds.blogs(Site.freshId(), 2);

    @Test
    void aBlockedOrErasedUsersThumbIsRefusedAloneAndAnUnthumbIsNot() {
        long blocked = Site.freshId();
        long erased = Site.freshId();
        seeds.set(List.of(thumb(blocked, blogs.get(0), null)));
        admin.put("/api/admin/users/" + blocked + "/block").expect(204);
        admin.delete("/api/admin/users/" + erased).expect(202);

        Reply reply = admin.post(
                "/api/admin/thumbs",
                List.of(
                        thumb(blocked, blogs.get(1), null),
                        thumb(erased, blogs.get(1), null),
                        thumb(Site.freshId(), blogs.get(1), null),
                        unthumb(blocked, blogs.get(0)),
                        unthumb(erased, blogs.get(0))));

        assertThat(reply.items())
                .map(item -> item.get("outcome").asString())
                .containsExactly("blocked", "user_erased", "accepted", "accepted", "accepted");
        site.awaitSynced();
        assertThat(site.rows(blogs.get(0))).isZero();
        assertThat(site.rows(blogs.get(1))).isOne();
    }

    @Test
    void anUnknownMemberIsRefusedByNameAndNothingIsStored() {
        Map<String, Object> odd = Map.of("userId", "8", "blogId", "" + blogs.get(0), "thumbed", true, "kind", "down");

        Reply reply = admin.post("/api/admin/thumbs", List.of(thumb(Site.freshId(), blogs.get(0), null), odd));

        assertThat(reply.expectProblem(400, "unknown_parameter").body()).contains("kind");
        site.awaitSynced();
        assertThat(site.rows(blogs.get(0))).isZero();
    }
}
