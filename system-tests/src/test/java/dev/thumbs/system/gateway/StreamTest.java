package dev.thumbs.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class StreamTest extends GatewayTest {

    private static final String OPEN_STREAMS = "thumbs_gateway_streams";

    private final long blog = site.newBlog();

    @Test
    void aStreamGivesTheCurrentCountAndThenEachChange() throws IOException {
        Client user = site.newUser();
        String event = "{\"blogId\":\"" + blog + "\",\"count\":%d}";
        try (EventReader events = new EventReader(wire(), Site.freshId(), blog, blog)) {
            assertThat(events.next()).hasToString(event.formatted(0));
            user.thumb(blog).expect(200);
            assertThat(events.next()).hasToString(event.formatted(1));
            user.unthumb(blog).expect(200);
            assertThat(events.next()).hasToString(event.formatted(0));
        }
    }

    @Test
    void aBurstOfThumbsIsAFewEventsASecondThatNeverStepBack() throws IOException {
        long start = System.currentTimeMillis();
        try (EventReader events = new EventReader(wire(), blog)) {
            for (int i = 0; i < 60; i++) {
                site.newUser().thumb(blog).expect(200);
            }

            List<Long> counts = events.countsUntil(60);

            long quarterSeconds = (System.currentTimeMillis() - start) / 250;
            assertThat(counts).isSorted().doesNotHaveDuplicates().hasSizeLessThanOrEqualTo((int) quarterSeconds + 1);
        }
    }

    @Test
    void streamsAreBoundedAndAClosedOneFreesItsPlace() throws IOException {
        await().until(() -> metric(OPEN_STREAMS) == 0);
        Wire reader = wire();
        String path = "/api/thumbs/stream?blogIds=" + blog;
        try (Site.Change ignored = limits("\"streamsPerAddress\": 1, \"maxStreams\": 2, \"maxWatchedBlogs\": 2")) {
            try (EventReader first = new EventReader(reader, blog)) {
                reader.get(path).expectProblem(429, "too_many_streams");
                wire().get(path + ",1,2").expectProblem(503, "overloaded");
                try (EventReader second = new EventReader(wire(), blog, 1)) {
                    wire().get(path).expectProblem(503, "overloaded");
                }
            }

            await().until(() -> metric(OPEN_STREAMS) + metric("thumbs_gateway_watched_blogs") == 0);
            try (EventReader again = new EventReader(reader, blog)) {
                assertThat(again.countsUntil(0)).hasSize(1);
            }
        }
    }

    @Test
    @Tag("slow")
    void fiveThousandStreamsAllSeeAThumbAndIdleReadersHoldUpNobody() throws IOException {
        List<EventReader> readers = new ArrayList<>();
        try {
            while (readers.size() < 5000) {
                readers.add(new EventReader(wire(), blog));
            }
            assertThat(metric(OPEN_STREAMS)).isGreaterThanOrEqualTo(5000);

            for (int count = 1; count <= 5; count++) {
                site.newUser().thumb(blog).expect(200);
                readers.get(0).countsUntil(count);
            }

            for (EventReader reader : readers.subList(1, readers.size())) {
                assertThat(reader.countsUntil(5)).isSorted();
            }
        } finally {
            for (EventReader reader : readers) {
                reader.close();
            }
        }
        await().until(() -> metric(OPEN_STREAMS) == 0);
    }
}
