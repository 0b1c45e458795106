package dev.thumbs.system.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import tools.jackson.databind.JsonNode;

class SetAsideTest extends JobTest {

    private static final String LIST = "/api/admin/sync/set-aside";
    private static final double UNREADABLE_SCORE = -0.5;

    private final Client admin = site.admin();
    private final Client user = site.newUser();
    private final long blog = site.newBlog();
    private final int partition = KEYS.partitions().of(user.id());
    private final String pair = user.id() + ":" + blog;

    @AfterEach
    void discardTheRest() {
        for (JsonNode entry : admin.all(LIST)) {
            admin.delete(LIST + "/" + entry.get("id").asString()).expect(204);
        }
        assertThat(site.syncStatus().get("setAside").asLong()).isZero();
        try (Jedis redis = site.redis()) {
            assertThat(redis.exists(KEYS.acted(partition))).isFalse();
        }
    }

    @Test
    void anEntryWithABadScoreIsReplayedOnceItsStateIsGiven() {
        String id = plant(pair, UNREADABLE_SCORE);

        replay(id, null).expectProblem(400, "correction_needed");
        replay(id, Map.of("thumbed", true)).expect(200);

        site.awaitSynced();
        assertThat(site.rows(blog)).isOne();
        assertThat(user.state(blog).get("thumbed").asBoolean()).isTrue();
        replay(id, Map.of("thumbed", true)).expectProblem(404, "entry_not_found");
    }

    @Test
    void anEntryWithABadMemberKeepsItsStateAndTime() {
        long at = 1_700_000_000_000L;
        String id = plant(pair + "/<b>\n赞", at * 2000.0 + 1);
        long stranger = user.id() + 1;
        while (KEYS.partitions().of(stranger) == partition) {
            stranger++;
        }

        replay(id, Map.of("userId", "7.9", "blogId", "" + blog)).expectProblem(400, "invalid_id");
        replay(id, Map.of("userId", "" + stranger, "blogId", "" + blog)).expectProblem(400, "wrong_partition");
        replay(id, Map.of("userId", "" + user.id(), "blogId", "" + blog)).expect(200);

        site.awaitSynced();
        assertThat(user.get("/api/users/me/thumbs")
                        .json()
                        .at("/items/0/thumbedAt")
                        .asString())
                .startsWith("2023-11-14T22:13:20");
    }

    @Test
    void aReplayNeverOverridesANewerActionEvenOneThatLeftNoTrace() {
        String id = plant(pair, UNREADABLE_SCORE);
        user.unthumb(blog).expect(200);
        replay(id, Map.of("thumbed", true)).expectProblem(409, "newer_action");

        site.awaitSynced();
        try (Jedis redis = site.redis()) {
            redis.del(KEYS.record(user.id()));
        }
        replay(id, Map.of("thumbed", true)).expectProblem(409, "newer_action");
        assertThat(site.rows(blog)).isZero();
    }

    @Test
    void aReplayIsRefusedOnceTooMuchHasPassedToTell() {
        String id = plant(pair, UNREADABLE_SCORE);
        try (Jedis redis = site.redis()) {
            redis.sadd(
                    KEYS.acted(partition),
                    IntStream.range(0, 100_000).mapToObj(i -> "1:" + i).toArray(String[]::new));
        }
        user.unthumb(blog).expect(200);
        site.awaitSynced();

        replay(id, Map.of("thumbed", true)).expectProblem(409, "entry_too_old");
    }

    @Test
    void theListPagesThroughEveryEntryOnce() {
        List<String> members =
                IntStream.range(0, 250).mapToObj(i -> "junk " + i).toList();
        try (Jedis redis = site.redis()) {
            members.forEach(member -> redis.zadd(KEYS.open(member.length() % 2), 1, member));
        }
        site.awaitSynced();

        assertThat(admin.all(LIST))
                .map(entry -> entry.get("member").asString())
                .doesNotHaveDuplicates()
                .containsAll(members);
        admin.get(LIST + "?cursor=nonsense").expectProblem(400, "invalid_cursor");
        admin.get(LIST + "?limit=101").expectProblem(400, "invalid_limit");
        admin.delete(LIST + "/nonsense").expectProblem(404, "entry_not_found");
        user.get(LIST).expectProblem(403);
    }

    private String plant(String member, double score) {
        try (Jedis redis = site.redis()) {
            redis.zadd(KEYS.open(partition), score, member);
        }
        site.awaitSynced();
        return admin.all(LIST).stream()
                .filter(entry -> entry.get("member").asString().startsWith(pair))
                .findFirst()
                .orElseThrow()
                .get("id")
                .asString();
    }

    private Reply replay(String id, Map<String, Object> correction) {
        return admin.post(LIST + "/" + id + "/replay", correction);
    }
}
