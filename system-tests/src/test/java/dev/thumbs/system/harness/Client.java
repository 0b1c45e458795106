package dev.thumbs.system.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * One caller of the API. Immutable. A body that is a {@code String} is sent as it is, any other as JSON.
 *
 * @param id the user id, or 0 for an anonymous caller
 */
public record Client(String url, long id, Map<String, String> headers) {

    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    public static Client of(String url) {
        return new Client(url, 0, Map.of());
    }

    public Client as(long userId, String token) {
        return new Client(url, userId, headers).withToken(token);
    }

    public Client withToken(String token) {
        return withHeader("Authorization", "Bearer " + token);
    }

    public Client withHeader(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new Client(url, id, Map.copyOf(more));
    }

    public String token() {
        return headers.get("Authorization").substring("Bearer ".length());
    }

    public Reply get(String path) {
        return send("GET", path, null);
    }

    public Reply post(String path, Object body) {
        return send("POST", path, body);
    }

    public Reply put(String path) {
        return send("PUT", path, null);
    }

    public Reply put(String path, Object body) {
        return send("PUT", path, body);
    }

    public Reply delete(String path) {
        return send("DELETE", path, null);
    }

    public Reply send(String method, String path, Object body) {
        // A paced job takes minutes once other tests have left many users behind.
        Duration patience = Duration.ofMinutes(path.startsWith("/api/admin/jobs/") ? 15 : 2);
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(url + path)).timeout(patience);
        if (body == null) {
            request.method(method, BodyPublishers.noBody());
        } else {
            String text = body instanceof String raw ? raw : JsonMapper.shared().writeValueAsString(body);
            request.method(method, BodyPublishers.ofString(text)).header("Content-Type", "application/json");
        }
        headers.forEach(request::setHeader);
        try {
            return new Reply(HTTP.send(request.build(), BodyHandlers.ofString()));
        } catch (IOException e) {
            throw new UncheckedIOException(method + " " + url + path, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Posts a blog and answers its id. */
    public long postBlog() {
        return postBlog("A blog by " + id, "Some content.");
    }

    public long postBlog(String title, String content) {
        return post("/api/blogs", Map.of("title", title, "content", content))
                .expect(201)
                .id("id");
    }

    public Reply thumb(long blogId) {
        return put("/api/blogs/" + blogId + "/thumb");
    }

    public Reply unthumb(long blogId) {
        return delete("/api/blogs/" + blogId + "/thumb");
    }

    /** This caller's {@code {blogId, thumbed, count}}, or a missing node if the blog is unknown. */
    public JsonNode state(long blogId) {
        return get("/api/thumbs?blogIds=" + blogId).expect(200).json().at("/items/0");
    }

    /** Every item of a list that ends, following its cursors. */
    public List<JsonNode> all(String path) {
        String first = path + (path.contains("?") ? "&" : "?") + "limit=100";
        List<JsonNode> items = new ArrayList<>();
        for (String next = first; next != null; ) {
            Reply page = get(next);
            items.addAll(page.items());
            JsonNode cursor = page.json().required("nextCursor");
            next = cursor.isNull() ? null : first + "&cursor=" + cursor.stringValue();
        }
        return items;
    }
}
