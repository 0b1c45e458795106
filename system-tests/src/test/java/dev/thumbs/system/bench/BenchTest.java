package dev.thumbs.system.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.thumbs.system.bench.load.Catalog;
import dev.thumbs.system.bench.load.Crowd;
import dev.thumbs.system.bench.load.Load;
import dev.thumbs.system.bench.load.Population;
import dev.thumbs.system.bench.load.Sequence;
import dev.thumbs.system.bench.load.Tally;
import dev.thumbs.system.bench.load.Wrk;
import dev.thumbs.system.bench.sides.Backlog;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The benchmark must not flatter: it sends only new pairs, and counts only real successes. */
class BenchTest {

    private record Answer(int status, String body) {}

    @Test
    void sendsEachPairOnceAndSortsAnswersByWhatTheySay() throws Exception {
        List<Answer> answers = List.of(
                new Answer(200, "{\"changed\":true}"),
                new Answer(200, "{\"changed\":false}"),
                new Answer(202, "{\"changed\":null}"),
                new Answer(200, "{\"items\":[{\"count\":1}]}"),
                new Answer(200, "{\"items\":[{\"count\":null}]}"),
                new Answer(200, "{\"items\":[]}"),
                new Answer(429, "{}"),
                new Answer(503, "{}"));
        Set<String> pairs = ConcurrentHashMap.newKeySet();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            pairs.add(exchange.getRequestHeaders().getFirst("User") + exchange.getRequestURI());
            Answer answer = answers.get(pairs.size() % answers.size());
            exchange.sendResponseHeaders(answer.status(), answer.body().length());
            exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        try {
            URI url = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
            Crowd crowd = new Crowd(List.of("User: a", "User: b"), Sequence.zipf(new Population(2, 100), 40));
            Load load = Load.closed(List.of(Load.request("PUT", "/<blog>")), 8, 120);

            Tally tally = new Wrk(url, "\"changed\":true", "\"items\":[{").run(load, crowd, new Catalog(0, 100));

            assertThat(pairs).hasSize(80).contains("a/" + Population.FIRST_BLOG);
            assertThat(List.of(tally.sent(), tally.writes(), tally.reads(), tally.refused(), tally.wrong()))
                    .containsExactly(80, 10, 10, 20, 40);
            assertThat(tally.allServed()).isFalse();
        } finally {
            server.stop(0);
        }
    }

    @Test
    void theFirstBlogGetsItsZipfShareOfAFirstPass() {
        Sequence sequence = Sequence.zipf(new Population(20_000, 10_000), 2);

        assertThat(sequence.thumbsOfFirstBlog(20_000)).isBetween(1_900L, 2_200L);
    }

    @Test
    void aSyncThatFallsBehindByAFewPercentIsNotLevel() {
        Backlog growing = new Backlog(
                IntStream.range(0, 60).mapToObj(second -> second * 600L).toList());
        Backlog uneven = new Backlog(
                IntStream.range(0, 60).mapToObj(second -> second % 3 * 9_000L).toList());

        assertThat(growing.isLevel(30_000)).isFalse();
        assertThat(uneven.isLevel(30_000)).isTrue();
    }
}
