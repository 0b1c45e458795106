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
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import tools.jackson.databind.JsonNode;

/** This platform, through its gateway. Every run ends with a drained backlog and a check of MySQL. */
public final class Ours implements Side {

    public static final String NAME = "Thumbs";

    private static final int BLOGS_PER_AUTHOR = 100;
    private static final int MAX_IDS = 100;
    private static final int SAMPLE_MILLIS = 500;
    private static final int STATUS_PATIENCE_SECONDS = 60;

    private final Platform platform;
    private final Http http;
    private final Wrk wrk;
    private final Store store;
    private final Credentials credentials;
    private final Crowd crowd;

    public Ours(Platform platform, Connection database, Population population, Sequence sequence) throws SQLException {
        this.platform = platform;
        http = new Http(platform.url());
        wrk = new Wrk(platform.url(), "\"changed\":true", "\"items\":[{");
        store = new Store(database);
        credentials = new Credentials(platform);
        crowd = crowd(0, population.users(), sequence);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Crowd crowd() {
        return crowd;
    }

    public Crowd crowd(long firstUser, int users, Sequence sequence) {
        return new Crowd(
                LongStream.range(firstUser, firstUser + users)
                        .parallel()
                        .mapToObj(number -> credentials.user(Population.userId(number)))
                        .toList(),
                sequence);
    }

    /** Reads the new blogs' counts once, so that a short run is not mostly cache misses. */
    @Override
    public Catalog newCatalog(int size) throws Exception {
        Catalog catalog = store.newBlogs(size, BLOGS_PER_AUTHOR);
        for (int from = 0; from < size; from += MAX_IDS) {
            admin("GET", "/api/thumbs?blogIds=" + catalog.slice(from, MAX_IDS).ids(","));
        }
        return catalog;
    }

    @Override
    public String thumbStep() {
        return Load.request("PUT", "/api/blogs/<blog>/thumb");
    }

    @Override
    public List<String> feedSteps() throws Exception {
        String ids = items(admin("GET", "/api/blogs")).stream()
                .map(blog -> blog.required("id").asString())
                .collect(Collectors.joining(","));
        return List.of(Load.request("GET", "/api/blogs"), Load.request("GET", "/api/thumbs?blogIds=" + ids));
    }

    @Override
    public Run run(Load load, Catalog catalog) throws Exception {
        return run(load, crowd, catalog);
    }

    public Run run(Load load, Crowd senders, Catalog catalog) throws Exception {
        Run run = measure(wrk, load, senders, catalog);
        // A write without a success for an answer may or may not have happened.
        store.expectRows(catalog, run.tally().writes(), run.tally().pairs());
        return run;
    }

    /** Sends a load and waits for the sync. The caller checks MySQL. */
    public Run measure(Wrk generator, Load load, Crowd senders, Catalog catalog) throws Exception {
        Usage before = Usage.of(platform);
        FutureTask<Tally> sending = Await.inBackground(() -> generator.run(load, senders, catalog));
        List<Long> samples = new ArrayList<>();
        while (!Await.isDoneWithin(sending, SAMPLE_MILLIS)) {
            samples.add(pending());
        }
        Usage usage = Usage.of(platform).since(before);
        Tally tally = sending.get();
        settle();
        return new Run(tally, usage, new Backlog(samples));
    }

    @Override
    public void thumb(long blogId, String credential) throws Exception {
        http.send("PUT", "/api/blogs/" + blogId + "/thumb", credential, null);
    }

    @Override
    public List<Long> counted(List<Long> blogIds, String credential) throws Exception {
        String ids = blogIds.stream().limit(MAX_IDS).map(String::valueOf).collect(Collectors.joining(","));
        return items(http.get("/api/thumbs?blogIds=" + ids, credential)).stream()
                .filter(state -> state.path("count").asLong(0) > 0)
                .map(state -> state.required("blogId").asLong())
                .toList();
    }

    @Override
    public void settle() throws Exception {
        Await.until("the backlog to drain", Duration.ofMinutes(5), () -> pending() == 0);
    }

    /** An overloaded platform may refuse this request like any other, so it is repeated for a minute. */
    public long pending() throws IOException, InterruptedException {
        long began = System.nanoTime();
        while (true) {
            try {
                return admin("GET", "/api/admin/sync").required("pending").asLong();
            } catch (IOException refused) {
                if (Await.secondsSince(began) > STATUS_PATIENCE_SECONDS) {
                    throw refused;
                }
                Thread.sleep(SAMPLE_MILLIS);
            }
        }
    }

    public JsonNode admin(String method, String path) throws IOException, InterruptedException {
        return http.json(method, path, credentials.admin(), null);
    }

    public Platform platform() {
        return platform;
    }

    public Http http() {
        return http;
    }

    public Store store() {
        return store;
    }

    public Credentials credentials() {
        return credentials;
    }

    private static List<JsonNode> items(JsonNode list) {
        return list.required("items").valueStream().toList();
    }
}
