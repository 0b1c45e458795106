package dev.thumbs.system.moderation;

import static dev.thumbs.system.blogs.Seeds.ids;
import static dev.thumbs.system.blogs.Seeds.thumb;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.common.model.Partitions;
import dev.thumbs.common.redis.Keys;
import dev.thumbs.system.blogs.Seeds;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import redis.clients.jedis.Jedis;
import tools.jackson.databind.JsonNode;

/**
 * A purge removes exactly what came before it. Each case has a user of its own. They all act during one pause of the
 * sync, so that their actions share a bucket, and each test then looks at what became of one user.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PurgeOrderTest extends SystemTest {
    private final Seeds seeds = new Seeds(site);
    private final Client admin = site.admin();
    private final long author = Site.freshId();
    private final List<Long> blogs = seeds.blogs(author, 3);
    private final long first = blogs.get(0);
    private final long second = blogs.get(1);
    private final long third = blogs.get(2);
    private final Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    private final Instant yesterday = now.minus(1, ChronoUnit.DAYS);

    private final Client thumbsAgain = site.newUser();
    private final Client unsynced = site.newUser();
    private final Client imported = site.newUser();
    private final Client purgedTwice = site.newUser();
    private final Client renewsAndIsPurged = site.newUser();
    private final Client renews = site.newUser();
    private final Client importedTwice = site.newUser();
    private final Client losesTheMark = site.newUser();
    private String feedStart;

    @BeforeAll
    void actWhileTheSyncIsPaused() {
        seeds.set(Stream.of(thumbsAgain, unsynced, renewsAndIsPurged, renews, losesTheMark)
                .flatMap(user -> Stream.of(thumb(user.id(), first, yesterday), thumb(user.id(), second, yesterday)))
                .toList());
        feedStart = seeds.endOfFeed();
        Site.Change pause = site.pauseSync();
        try (pause) {
            thumbsAgain.unthumb(first).expect(200);
            purge(thumbsAgain, "");
            thumbsAgain.thumb(first).expect(200);

            unsynced.thumb(third).expect(200);
            purge(unsynced, "");
            unsynced.thumb(second).expect(200);

            set(thumb(imported.id(), first, Instant.now().plusSeconds(60)));
            purge(imported, "");
            set(thumb(imported.id(), second, yesterday));

            purge(purgedTwice, "");
            purgedTwice.thumb(first).expect(200);
            purge(purgedTwice, "");
            purgedTwice.thumb(second).expect(200);

            for (Client user : List.of(renews, renewsAndIsPurged)) {
                user.unthumb(first).expect(200);
                user.thumb(first).expect(200);
                user.thumb(second).expect(200);
            }
            purge(renewsAndIsPurged, "?since=" + now.minusSeconds(60));

            set(thumb(importedTwice.id(), first, yesterday), thumb(importedTwice.id(), first, now));
            set(thumb(importedTwice.id(), second, now));
            set(thumb(importedTwice.id(), second, yesterday));

            purge(losesTheMark, "");
            losesTheMark.thumb(third).expect(200);
            try (Jedis redis = site.redis()) {
                redis.keys("*}:purges").forEach(key -> redis.hdel(key, "" + losesTheMark.id()));
            }
        }
        seeds.awaitChores();
        site.awaitSynced();
    }

    @Test
    void aThumbThatIsGivenAgainAfterThePurgeStays() {
        assertThat(thumbsOf(thumbsAgain)).containsExactly(first);
    }

    @Test
    void anUnsyncedThumbGoesAndARepeatedClickAfterThePurgeStays() {
        assertThat(thumbsOf(unsynced)).containsExactly(second);
    }

    @Test
    void anImportCountsByWhenItArrivedAndNotByItsTime() {
        assertThat(thumbsOf(imported)).containsExactly(second);
    }

    @Test
    void aThumbBetweenTwoPurgesGoes() {
        assertThat(thumbsOf(purgedTwice)).containsExactly(second);
    }

    @Test
    void aPurgeSinceATimeTakesAnOldThumbThatWasGivenAgain() {
        assertThat(thumbsOf(renewsAndIsPurged)).containsExactly(second);
    }

    @Test
    void takingAThumbBackAndGivingItAgainRenewsItsTimeButRepeatingItDoesNot() {
        assertThat(timeOf(renews, first)).isAfter(now);
        assertThat(timeOf(renews, second)).isEqualTo(yesterday);
        assertThat(seeds.changesTo(author, feedStart, 100))
                .filteredOn(change -> change.contains(renews.id() + ":"))
                .containsExactly("-" + renews.id() + ":" + first, "+" + renews.id() + ":" + first);
    }

    @Test
    void aPairThatIsImportedTwiceKeepsItsFirstTime() {
        assertThat(timeOf(importedTwice, first)).isEqualTo(yesterday);
        assertThat(timeOf(importedTwice, second)).isEqualTo(now);
    }

    @Test
    void aPurgeWhoseMarkRedisLostGoesByTheTimeOfItsRequest() {
        assertThat(thumbsOf(losesTheMark)).containsExactly(third);
    }

    @Test
    void aStoredPurgeThatNeverHadAMarkIsCarriedOut() {
        Client user = site.newUser();
        seeds.set(List.of(
                thumb(user.id(), first, yesterday.minusSeconds(1)),
                thumb(user.id(), second, yesterday),
                thumb(user.id(), third, now)));

        site.sql()
                .sql("INSERT INTO chore (kind, subject_id, since, requested_at) VALUES ('PURGE_THUMBS', ?, ?, ?)")
                .params(user.id(), yesterday.toEpochMilli(), now.toEpochMilli() - 1)
                .update();

        seeds.awaitChores();
        assertThat(thumbsOf(user)).containsExactly(first, third);
    }

    @Test
    void clicksMadeWhileALargePurgeRunsAllStay() {
        Client user = site.newUser();
        List<Long> many = seeds.blogs(Site.freshId(), 7000);
        seeds.set(many.stream().map(blog -> thumb(user.id(), blog, yesterday)).toList());

        purge(user, "");
        List<Long> clicked = new ArrayList<>();
        await().until(() -> {
            long blog = many.get(clicked.size() * 1009 % many.size());
            if (user.thumb(blog).status() / 100 == 2) {
                clicked.add(blog);
            }
            return clicked.size() > 3 && admin.get("/api/admin/chores").items().isEmpty();
        });

        site.awaitSynced();
        assertThat(ids(user.all("/api/users/me/thumbs"), "blogId")).containsExactlyInAnyOrderElementsOf(clicked);
        try (Jedis redis = site.redis()) {
            await().untilAsserted(() ->
                    assertThat(redis.keys("thumbs:*}:purges")).noneMatch(key -> redis.hexists(key, "" + user.id())));
        }
    }

    @Tag("slow")
    @Test
    void aMarkWhoseChoreWasNeverStoredIsClearedAway() {
        String purges = new Keys("thumbs:", new Partitions(Partitions.DEFAULT))
                .purges(new Partitions(Partitions.DEFAULT).of(author));
        try (Jedis redis = site.redis()) {
            redis.hset(purges, "" + author, ",7,");

            await().until(() -> !redis.hexists(purges, "" + author));
        }
    }

    private void purge(Client user, String query) {
        admin.delete("/api/admin/users/" + user.id() + "/thumbs" + query).expect(202);
    }

    private void set(Seeds.State... states) {
        assertThat(admin.post("/api/admin/thumbs", List.of(states)).items())
                .allMatch(item -> item.get("outcome").asString().equals("accepted"));
    }

    /** The blogs that the user has thumbed, on which the stored rows and the live state must agree. */
    private List<Long> thumbsOf(Client user) {
        List<Long> live = blogs.stream()
                .filter(blog -> user.state(blog).get("thumbed").asBoolean())
                .toList();
        assertThat(ids(user.all("/api/users/me/thumbs"), "blogId")).containsExactlyInAnyOrderElementsOf(live);
        return live;
    }

    private static Instant timeOf(Client user, long blog) {
        JsonNode row = user.all("/api/users/me/thumbs").stream()
                .filter(item -> item.get("blogId").asString().equals("" + blog))
                .findFirst()
                .orElseThrow();
        return Instant.parse(row.get("thumbedAt").asString());
    }
}
