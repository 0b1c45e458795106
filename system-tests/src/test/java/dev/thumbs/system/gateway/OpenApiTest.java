package dev.thumbs.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** Holds the hand-kept OpenAPI document to the platform. */
class OpenApiTest extends GatewayTest {

    private static final Pattern BASE = Pattern.compile("@RequestMapping\\(\"([^\"]*)\"\\)");
    private static final Pattern MAPPING =
            Pattern.compile("@(Get|Post|Put|Patch|Delete)Mapping(?:\\(\"([^\"]*)\"\\)|\\s)");
    private static final Map<String, String> TEXT = Map.of("title", "A title", "content", "Some content.");
    private static final Map<String, String> PASSWORDS =
            Map.of("password", "a long password", "newPassword", "a longer password");

    private final OpenApi api =
            new OpenApi(site.anonymous().get("/openapi.yaml").expect(200).body());
    private final Set<String> called = new TreeSet<>();
    private final Client admin = site.admin();

    @Test
    void everyOperationAnswersAsDocumented() throws IOException {
        Client user = accounts();
        long blog = blogs(user);
        thumbs(user, blog);
        drops(site.newUser(), blog);
        integration(user);
        operations();
        removals(user, blog);

        assertThat(called).containsExactlyElementsOf(api.operations());
    }

    @Test
    void exactlyTheOperationsThatNeedATokenSaySo() {
        for (String operation : api.operations()) {
            String[] parts = operation.replaceAll("\\{\\w+}", "1").split(" ", -1);
            Object body = operation.endsWith("/password") ? PASSWORDS : Map.of();
            Reply reply = site.anonymous().send(parts[0], parts[1], parts[0].startsWith("P") ? body : null);

            api.checkReply(operation, reply);
            assertThat(reply.status() != 401).as("%s", reply).isEqualTo(api.allowsAnonymous(operation));
        }
    }

    @Test
    void everyPublicRouteOfTheServicesIsDocumented() throws IOException {
        Set<String> routes = new TreeSet<>();
        for (String module : List.of("blog-service", "thumb-service", "job-executor")) {
            try (Stream<Path> files = Files.walk(Path.of("..", module, "src", "main", "java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    String source = Files.readString(file);
                    Matcher base = BASE.matcher(source);
                    String prefix = base.find() ? base.group(1) : "";
                    MAPPING.matcher(source)
                            .results()
                            .map(found -> found.group(1).toUpperCase(Locale.ROOT) + " " + prefix
                                    + (found.group(2) == null ? "" : found.group(2)))
                            .filter(route -> route.contains(" /api/"))
                            .forEach(routes::add);
                }
            }
        }
        assertThat(routes).contains("GET /api/blogs", "POST /api/admin/thumbs").isSubsetOf(api.operations());
    }

    private Client accounts() {
        Map<String, String> credentials = Map.of("username", "u" + Site.freshId(), "password", "a long password");
        call(admin, "POST /api/users", "", credentials, 201);
        call(signIn(credentials), "DELETE /api/sessions", "", null, 204);
        Reply session = call(signIn(credentials), "PUT /api/users/me/password", "", PASSWORDS, 200);
        Client user = site.anonymous()
                .as(session.id("userId"), session.json().get("token").asString());
        call(user, "GET /api/users/me", "", null, 200);
        read(user, "GET /api/users/{id}", user.id());
        call(user, "GET /api/site", "", null, 200);
        return user;
    }

    private Client signIn(Map<String, String> credentials) {
        Reply session = call(admin, "POST /api/sessions", "", credentials, 200);
        return site.anonymous().withToken(session.json().get("token").asString());
    }

    private long blogs(Client user) {
        long blog = call(user, "POST /api/blogs", "", TEXT, 201).id("id");
        call(user, "PUT /api/blogs/{id}", blog, TEXT, 200);
        read(user, "GET /api/blogs/{id}", blog);
        call(user, "GET /api/blogs/{id}", Site.freshId(), null, 404);
        list(user, "GET /api/blogs", "");
        return blog;
    }

    private void thumbs(Client user, long blog) throws IOException {
        call(user, "DELETE /api/blogs/{id}/thumb", blog, null, 200);
        call(user, "PUT /api/blogs/{id}/thumb", blog, null, 200);
        list(user, "GET /api/thumbs?blogIds={id}", blog);
        list(user, "GET /api/blogs/{id}/thumbs", blog);
        list(user, "GET /api/users/me/thumbs", "");
        list(user, "GET /api/blogs/trending", "");
        try (EventReader events = new EventReader(wire(), blog)) {
            api.checkEvent("GET /api/thumbs/stream", events.next());
            called.add("GET /api/thumbs/stream");
        }
    }

    private void drops(Client thumber, long blog) {
        thumber.thumb(blog).expect(200);
        Map<String, Object> terms = Map.of(
                "title",
                "A reward",
                "stock",
                1,
                "opensAt",
                "2020-01-01T00:00:00Z",
                "closesAt",
                Instant.now().plusSeconds(600).toString(),
                "holdSeconds",
                600);
        long drop = call(admin, "POST /api/blogs/{id}/drops", blog, terms, 201).id("id");
        list(thumber, "GET /api/blogs/{id}/drops", blog);
        call(thumber, "GET /api/drops/{id}", drop, null, 200);
        Object ticket =
                call(thumber, "POST /api/drops/{id}/ticket", drop, null, 200).json();
        call(thumber, "POST /api/drops/{id}/claims", drop, ticket, 201);
        call(thumber, "GET /api/drops/{id}/claims/me", drop, null, 200);
        call(thumber, "POST /api/drops/{id}/claims/me/confirm", drop, null, 200);
        call(thumber, "DELETE /api/drops/{id}/claims/me", drop, null, 409);
        list(admin, "GET /api/drops/{id}/claims", drop);
        call(admin, "PATCH /api/drops/{id}", drop, Map.of("stock", 2), 200);
        call(admin, "DELETE /api/drops/{id}", drop, null, 204);
    }

    private void integration(Client user) {
        String id = Long.toString(Site.freshId());
        String author = Long.toString(user.id());
        call(admin, "PUT /api/admin/blogs/{id}", id, Map.of("authorId", author), 201);
        read(user, "GET /api/blogs/{id}", id);
        call(admin, "PUT /api/admin/blogs/{id}", id, Map.of("authorId", author, "title", "A title"), 200);
        call(admin, "POST /api/admin/blogs", "", List.of(Map.of("id", id, "authorId", author)), 200);
        List<Object> states = Stream.of(id, Long.toString(Site.freshId()))
                .<Object>map(blog -> Map.of("userId", author, "blogId", blog, "thumbed", true))
                .toList();
        call(admin, "POST /api/admin/thumbs", "", states, 200);
        list(admin, "GET /api/admin/changes", "");
        list(admin, "GET /api/admin/export/blogs", "");
        list(admin, "GET /api/admin/export/thumbs", "");
    }

    private void operations() {
        call(admin, "GET /api/admin/sync", "", null, 200);
        call(admin, "GET /api/admin/sync/set-aside", "", null, 200);
        call(admin, "POST /api/admin/sync/set-aside/{id}/replay", "0-0", Map.of("thumbed", true), 404);
        call(admin, "DELETE /api/admin/sync/set-aside/{id}", "0-0", null, 404);
        call(admin, "POST /api/admin/jobs/{name}", "bucketSweep", null, 200);
    }

    private void removals(Client user, long blog) {
        long other = Site.freshId();
        call(admin, "PUT /api/admin/users/{id}/block", other, null, 204);
        call(admin, "DELETE /api/admin/users/{id}/block", other, null, 204);
        call(admin, "DELETE /api/admin/users/{id}/thumbs", other, null, 202);
        call(admin, "DELETE /api/admin/users/{id}", other, null, 202);
        call(user, "DELETE /api/blogs/{id}", blog, null, 204);
        call(user, "DELETE /api/users/me", "", null, 202);
        call(admin, "GET /api/admin/chores", "", null, 200);
        list(admin, "GET /api/admin/audit", "");
    }

    private void read(Client caller, String operation, Object id) {
        await().untilAsserted(() -> {
            String etag = call(caller, operation, id, null, 200).header("ETag");
            call(caller.withHeader("If-None-Match", etag), operation, id, null, 304);
        });
    }

    /** An empty list would say nothing about its items. */
    private void list(Client caller, String operation, Object id) {
        await().until(() -> !call(caller, operation, id, null, 200).items().isEmpty());
    }

    private Reply call(Client caller, String request, Object id, Object body, int status) {
        String operation = request.replaceFirst("\\?.*", "");
        if (body != null) {
            api.checkRequest(operation, JsonMapper.shared().valueToTree(body));
        }
        String[] parts = request.replaceAll("\\{\\w+}", id.toString()).split(" ", -1);
        Reply reply = caller.send(parts[0], parts[1], body).expect(status);
        api.checkReply(operation, reply);
        called.add(operation);
        return reply;
    }
}
