package dev.thumbs.system.thumbs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.SystemTest;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A user sees their own thumb in the flag and in the count, once, wherever the sync has got to. */
class OwnThumbTest extends SystemTest {

    private static final int FLIPS = 24;

    private final Client alice = site.newUser();
    private final long blog = site.newBlog();

    @Test
    void everyReadAgreesBeforeDuringAndAfterEachSync() throws InterruptedException {
        Random random = new Random(1);
        for (int flip = 1; flip <= FLIPS; flip++) {
            int count = flip % 2;
            JsonNode answer = (count == 1 ? alice.thumb(blog) : alice.unthumb(blog))
                    .expect(200)
                    .json();
            assertThat(answer.get("changed").booleanValue()).isTrue();
            expectCount(answer, count);
            await().pollInterval(Duration.ofMillis(15)).until(() -> {
                expectCount(alice.state(blog), count);
                return site.rows(blog) == count;
            });
            // Reads go on while counts are published and the caches turn over, or stop in the middle of that.
            for (int read = random.nextInt(20); read >= 0; read--) {
                Thread.sleep(20);
                expectCount(alice.state(blog), count);
            }
        }
    }

    @Test
    void repeatingAnActionChangesNothing() {
        alice.thumb(blog).expect(200);
        for (int synced = 0; synced < 2; synced++) {
            JsonNode again = alice.thumb(blog).expect(200).json();
            assertThat(again.get("changed").booleanValue()).isFalse();
            expectCount(again, 1);
            site.awaitSynced();
        }
        assertThat(site.rows(blog)).isOne();
        await().untilAsserted(() ->
                assertThat(site.newUser().state(blog).get("count").longValue()).isOne());
    }

    private static void expectCount(JsonNode state, int count) {
        assertThat(state.get("thumbed").booleanValue()).as("%s", state).isEqualTo(count == 1);
        assertThat(state.get("count").longValue()).as("%s", state).isEqualTo(count);
    }
}
