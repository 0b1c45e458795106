package dev.thumbs.system.bench.scenarios;

import static dev.thumbs.system.bench.scenarios.Stopwatch.CALLS;

import dev.thumbs.system.bench.load.Catalog;
import dev.thumbs.system.bench.load.Population;
import dev.thumbs.system.bench.scenarios.Stopwatch.Call;
import dev.thumbs.system.bench.sides.Ours;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** The latency of every route on an idle platform. Callers have the admin role, so that no rate limit interrupts. */
final class Routes {

    private static final int SMALL = 20;
    private static final int LONG_TEXT = 20_000;
    /** Passwords are slow to hash on purpose, and sign-ins are limited by address. */
    private static final int SIGN_INS = 2;

    private final Ours ours;
    private final Stopwatch watch;
    private final String admin;

    private Routes(Stopwatch watch) {
        this.watch = watch;
        ours = watch.session().ours;
        admin = ours.credentials().admin();
    }

    /** Before the first round, an unrecorded pass loads each route's code, so that "cold" means cold data. */
    static void measure(Session session, String table) throws Exception {
        if (session.isFirst("routes")) {
            new Routes(new Stopwatch(session, table, false)).timeAll();
        }
        Routes routes = new Routes(new Stopwatch(session, table, true));
        routes.timeAll();
        routes.thumbsOf(session.large(), "%,d".formatted(session.sizes.users));
        routes.deepPages(session.large(), Math.min(session.sizes.users / 100 - 1, 200));
        session.ours.settle();
    }

    private void timeAll() throws Exception {
        thumbsOf(Subjects.seed(ours, SMALL), "" + SMALL);
        lists();
        writing("200 characters", "x".repeat(200));
        writing("%,d characters".formatted(LONG_TEXT), "x".repeat(LONG_TEXT));
        accounts();
        bulk(1);
        bulk(1_000);
        moderation();
    }

    private void thumbsOf(Subjects subjects, String size) throws Exception {
        String user = ours.credentials().unlimited(subjects.userId());
        String blog = "/api/blogs/" + subjects.blogId();
        String states =
                "/api/thumbs?blogIds=" + subjects.thumbed().slice(0, 100).ids(",");
        String thumbs = ", " + size + " thumbs";
        watch.get("GET a blog" + thumbs, blog, user);
        watch.get("GET a blog's thumbs" + thumbs, blog + "/thumbs", user);
        watch.get("GET my thumbs" + thumbs, "/api/users/me/thumbs", user);
        watch.get("GET states of my oldest thumbs (up to 100)" + thumbs, states, user);
        watch.get("GET an author, " + size + " blogs", "/api/users/" + subjects.authorId(), user);
        // Together these leave the same pairs thumbed.
        for (String method : List.of("DELETE", "PUT")) {
            watch.time(
                    method + " a thumb, by a user with " + size,
                    turn -> new Call(method, "/api/blogs/" + subjects.thumbed().id(turn) + "/thumb", user, null));
            ours.settle();
        }
    }

    private void deepPages(Subjects large, int pages) throws Exception {
        String user = ours.credentials().unlimited(large.userId());
        String depth = ", after %,d items".formatted(pages * 100);
        watch.get("GET a blog's thumbs" + depth, after("/api/blogs/" + large.blogId() + "/thumbs", pages, user), user);
        watch.get("GET my thumbs" + depth, after("/api/users/me/thumbs", pages, user), user);
        watch.get("GET blogs" + depth, after("/api/blogs", pages, user), user);
    }

    private String after(String list, int pages, String credential) throws IOException, InterruptedException {
        String cursor = "";
        for (int page = 0; page < pages; page++) {
            JsonNode answer = ours.http().get(list + "?limit=100" + cursor, credential);
            cursor = "&cursor=" + answer.required("nextCursor").stringValue();
        }
        return list + "?limit=20" + cursor;
    }

    private void lists() throws InterruptedException {
        for (int limit : List.of(20, 100)) {
            watch.get("GET blogs, " + limit + " items", "/api/blogs?limit=" + limit, admin);
            watch.get("GET trending, " + limit + " items", "/api/blogs/trending?limit=" + limit, admin);
            watch.get("GET changes, " + limit + " items", "/api/admin/changes?limit=" + limit, admin);
        }
        watch.get("GET export of blogs, one page", "/api/admin/export/blogs", admin);
        watch.get("GET export of thumbs, one page", "/api/admin/export/thumbs", admin);
        watch.get("GET sync", "/api/admin/sync", admin);
        watch.get("GET the web page", "/", admin);
        watch.get("GET thumb-button.js", "/thumb-button.js", admin);
    }

    private void writing(String size, String content) throws Exception {
        Map<String, String> text = Map.of("title", "A title", "content", content);
        Catalog blogs = ours.store().newBlogs(CALLS, 1);
        long unused = ours.store().newUsers(CALLS);
        watch.time("POST a blog, " + size, turn -> new Call("POST", "/api/blogs", admin, text));
        watch.time("PUT a blog, " + size, turn -> new Call("PUT", "/api/blogs/" + blogs.id(turn), admin, text));
        watch.time("DELETE a blog, " + size, turn -> new Call("DELETE", "/api/blogs/" + blogs.id(turn), admin, null));
        watch.time(
                "PUT a site's own post, " + size,
                turn -> new Call(
                        "PUT",
                        "/api/admin/blogs/" + Population.blogId(unused + turn),
                        admin,
                        Map.of("authorId", "1", "title", "A title", "content", content)));
    }

    private void accounts() throws InterruptedException {
        long unused = ours.store().newUsers(SIGN_INS);
        for (String path : List.of("/api/users", "/api/sessions")) {
            watch.time(
                    "POST " + path,
                    SIGN_INS,
                    turn -> new Call(
                            "POST",
                            path,
                            admin,
                            Map.of("username", "u" + (unused + turn), "password", "p4ss-" + unused)));
        }
    }

    private void bulk(int size) throws Exception {
        String blogId = "" + ours.newCatalog(1).id(0);
        long unused = ours.store().newUsers(size * CALLS);
        watch.time("POST states, %,d at once".formatted(size), turn -> {
            List<Map<String, Object>> states = IntStream.range(turn * size, (turn + 1) * size)
                    .mapToObj(n -> Map.<String, Object>of(
                            "userId", "" + Population.userId(unused + n), "blogId", blogId, "thumbed", true))
                    .toList();
            return new Call("POST", "/api/admin/thumbs", admin, states);
        });
        ours.settle();
        watch.time("POST blogs, %,d at once".formatted(size), 3, turn -> {
            List<Map<String, String>> blogs = IntStream.range(turn * size, (turn + 1) * size)
                    .mapToObj(
                            n -> Map.of("id", "" + Population.blogId(unused + n), "authorId", "1", "title", "A title"))
                    .toList();
            return new Call("POST", "/api/admin/blogs", admin, blogs);
        });
    }

    /** The requests only. The `removal` scenario times the work that they promise. */
    private void moderation() throws Exception {
        long first = ours.store().seedThumbs(2 * CALLS, ours.store().newBlogs(SMALL, 1));
        moderate("PUT a block", "PUT", first, "/block");
        moderate("DELETE a block", "DELETE", first, "/block");
        moderate("DELETE a user's thumbs", "DELETE", first, "/thumbs");
        moderate("DELETE a user", "DELETE", first, "");
        watch.time(
                "DELETE my account",
                turn -> new Call(
                        "DELETE",
                        "/api/users/me",
                        ours.credentials().user(Population.userId(first + CALLS + turn)),
                        null));
        watch.time("POST a job (bucketSweep)", 3, turn -> new Call("POST", "/api/admin/jobs/bucketSweep", admin, null));
        Bulk.finishChores(ours);
    }

    private void moderate(String row, String method, long firstUser, String suffix) throws InterruptedException {
        watch.time(
                row,
                turn -> new Call(
                        method, "/api/admin/users/" + Population.userId(firstUser + turn) + suffix, admin, null));
    }
}
