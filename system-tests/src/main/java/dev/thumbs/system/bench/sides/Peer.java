package dev.thumbs.system.bench.sides;

import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.system.bench.load.Catalog;
import dev.thumbs.system.bench.load.Crowd;
import dev.thumbs.system.bench.load.Http;
import dev.thumbs.system.bench.load.Load;
import dev.thumbs.system.bench.load.Population;
import dev.thumbs.system.bench.load.Sequence;
import dev.thumbs.system.bench.load.Tally;
import dev.thumbs.system.bench.load.Wrk;
import dev.thumbs.system.bench.report.Report;
import java.io.IOException;
import java.net.HttpCookie;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** A running yu-like, known only by its HTTP API. docs/performance.md says what its database must hold. */
public final class Peer implements Side {

    private static final int SIGN_IN_THREADS = 32;
    /** A catalog begins at a multiple of this, so that its first blog shows whether it was used. */
    private static final int SHELF = 10_000;
    /** The peer syncs in slices of 10 s, and skips one when it is late. So several thumbs mark the end. */
    private static final int MARKER_SECONDS = 2;

    private final String name;
    private final Http http;
    private final Wrk wrk;
    private final Platform idlePlatform;
    private final Report report;
    private final Crowd crowd;
    private final List<Sent> unchecked = new ArrayList<>();
    private long nextBlog;

    private record Sent(long blogId, long thumbs) {}

    /** Signs every user in. */
    public Peer(String name, URI url, Population population, Sequence sequence, Platform idlePlatform, Report report)
            throws Exception {
        this.name = name;
        this.idlePlatform = idlePlatform;
        this.report = report;
        http = new Http(url);
        wrk = new Wrk(url, "\"data\":true", "\"data\":[{");
        crowd = new Crowd(signIn(http, population.users()), sequence);
    }

    private static List<String> signIn(Http http, int users) throws Exception {
        List<Callable<String>> signIns = IntStream.range(0, users)
                .<Callable<String>>mapToObj(number -> () -> session(http, Population.userId(number)))
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(SIGN_IN_THREADS);
        try {
            List<String> cookies = new ArrayList<>();
            for (Future<String> cookie : threads.invokeAll(signIns)) {
                cookies.add(cookie.get());
            }
            return cookies;
        } finally {
            threads.shutdownNow();
        }
    }

    private static String session(Http http, long userId) throws IOException, InterruptedException {
        HttpResponse<String> answer = http.send("GET", "/api/user/login?userId=" + userId, Http.ANONYMOUS, null);
        if (!answer.body().contains("" + userId)) {
            throw new IOException("The peer's database lacks the user " + userId + ".");
        }
        return "Cookie: "
                + HttpCookie.parse(answer.headers().firstValue("Set-Cookie").orElseThrow())
                        .get(0);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Crowd crowd() {
        return crowd;
    }

    @Override
    public Catalog newCatalog(int size) throws Exception {
        while (count(Population.blogId(nextBlog), Http.ANONYMOUS) > 0) {
            nextBlog += SHELF;
        }
        Catalog catalog = new Catalog(nextBlog, size);
        nextBlog += (size + SHELF - 1L) / SHELF * SHELF;
        return catalog;
    }

    @Override
    public String thumbStep() {
        return Load.head("POST", "/api/thumb/do")
                + "Content-Type: application/json\r\nContent-Length: 30\r\n\r\n{\"blogId\":<blog>}";
    }

    @Override
    public List<String> feedSteps() {
        return List.of(Load.request("GET", "/api/blog/list"));
    }

    @Override
    public Run run(Load load, Catalog catalog) throws Exception {
        Usage before = Usage.of(idlePlatform);
        Tally tally = wrk.run(load, crowd, catalog);
        Usage usage = Usage.of(idlePlatform).since(before);
        unchecked.add(new Sent(catalog.id(0), crowd.sequence().thumbsOfFirstBlog(tally.pairs())));
        return new Run(tally, usage, Backlog.UNSEEN);
    }

    @Override
    public void thumb(long blogId, String credential) throws Exception {
        JsonNode answer = http.json("POST", "/api/thumb/do", credential, Map.of("blogId", blogId));
        if (!answer.path("data").asBoolean(false)) {
            throw new IOException("The peer refused a thumb: " + answer);
        }
    }

    /** The peer reads one blog at a time and syncs in order, so this stops at the first blog without a count. */
    @Override
    public List<Long> counted(List<Long> blogIds, String credential) throws Exception {
        int seen = 0;
        while (seen < blogIds.size() && count(blogIds.get(seen), credential) > 0) {
            seen++;
        }
        return List.copyOf(blogIds.subList(0, seen));
    }

    /** Waits for a later thumb to be counted, then reports how much of each run's top blog was stored. */
    @Override
    public void settle() throws Exception {
        long marker = newCatalog(1).id(0);
        long began = System.nanoTime();
        List<String> markers = new ArrayList<>();
        Await.until("the peer's sync", Duration.ofMinutes(3), () -> {
            if (Await.secondsSince(began) >= MARKER_SECONDS * markers.size()) {
                markers.add(crowd.credential(markers.size()));
                thumb(marker, markers.get(markers.size() - 1));
            }
            return count(marker, Http.ANONYMOUS) > 0;
        });
        long sent = 0;
        long stored = 0;
        for (Sent run : unchecked) {
            sent += run.thumbs();
            stored += count(run.blogId(), Http.ANONYMOUS);
        }
        unchecked.clear();
        if (sent > 0) {
            report.add(
                    "The peer's checks", "Top blogs' thumbs that reached its database, %", name, 100.0 * stored / sent);
        }
    }

    private long count(long blogId, String credential) throws IOException, InterruptedException {
        JsonNode count = http.get("/api/blog/get?blogId=" + blogId, credential).at("/data/thumbCount");
        if (!count.isNumber()) {
            throw new IOException("The peer's database lacks the blog " + blogId + ", or all its blogs are used up.");
        }
        return count.asLong();
    }
}
