package dev.thumbs.system.faults;

import static dev.thumbs.system.harness.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.stream.LongStream;

/** Every pair of some users and some new blogs, set through the admin route. */
final class BulkStates {

    private static final int BLOGS = 100;
    private static final int USERS_A_CALL = 40;

    private final Site site;
    private final long[] users;
    private final long[] blogs;

    BulkStates(Site site, LongStream someUsers, int pairs) {
        this.site = site;
        users = someUsers.limit(pairs / BLOGS).toArray();
        blogs = LongStream.generate(site::newBlog).limit(BLOGS).toArray();
    }

    void set(boolean thumbed) {
        for (int from = 0; from < users.length; from += USERS_A_CALL) {
            StringJoiner items = new StringJoiner(",", "[", "]");
            for (long user : Arrays.copyOfRange(users, from, Math.min(users.length, from + USERS_A_CALL))) {
                for (long blog : blogs) {
                    items.add("{\"userId\":\"" + user + "\",\"blogId\":\"" + blog + "\",\"thumbed\":" + thumbed + "}");
                }
            }
            Reply reply = await().until(
                            () -> site.admin().post("/api/admin/thumbs", items.toString()), r -> r.status() < 500);
            reply.expect(200);
        }
    }

    /** Expects the rows and the stored count of each blog to hold all users, or none. */
    void expectStored(boolean thumbed) {
        long expected = thumbed ? users.length : 0;
        for (long blog : blogs) {
            assertThat(site.rows(blog)).as("rows of %d", blog).isEqualTo(expected);
            assertThat(site.sql()
                            .sql("SELECT thumbs FROM blog_count WHERE blog_id = ?")
                            .param(blog)
                            .query(Long.class)
                            .single())
                    .as("count of %d", blog)
                    .isEqualTo(expected);
        }
    }
}
