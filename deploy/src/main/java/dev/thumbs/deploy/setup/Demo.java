package dev.thumbs.deploy.setup;

import dev.thumbs.deploy.api.Api;
import dev.thumbs.deploy.api.Http;
import dev.thumbs.deploy.platform.Secret;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Sample blogs and thumbs, made through the API. */
public final class Demo {

    /** Sample readers have no accounts, and ids far above any that an account gets. */
    private static final long FIRST_READER = 9_000_000_000_000_000_000L;

    record Post(String author, String title, String content, double hoursAgo, int thumbs) {}

    private final Api admin;
    private final Map<String, JsonNode> accounts = new LinkedHashMap<>();

    public Demo(Api admin) {
        this.admin = admin;
    }

    /** Returns how many posts it made. An author whose name is taken is skipped, so a repeat makes none. */
    public int create() throws IOException {
        List<Post> posts = oldestFirst();
        posts.stream().map(Post::author).distinct().forEach(this::signUp);
        int made = 0;
        for (Post post : posts) {
            JsonNode author = accounts.get(post.author());
            if (author != null) {
                publish(post, author);
                made++;
            }
        }
        return made;
    }

    private static List<Post> oldestFirst() throws IOException {
        try (InputStream posts = Demo.class.getResourceAsStream("/demo.json")) {
            return Stream.of(Http.JSON.readValue(posts, Post[].class))
                    .sorted(Comparator.comparingDouble(Post::hoursAgo).reversed())
                    .toList();
        }
    }

    /** Nobody learns the password. */
    private void signUp(String name) {
        HttpResponse<String> answer =
                admin.send("POST", "/api/users", Map.of("username", name, "password", Secret.DB.generate()));
        if (answer.statusCode() != 409) {
            accounts.put(name, Api.read(answer));
        }
    }

    private void publish(Post post, JsonNode author) {
        Map<String, String> blog = new HashMap<>(Map.of("title", post.title(), "content", post.content()));
        String id = admin.withToken(author.path("token").asString())
                .post("/api/blogs", blog)
                .path("id")
                .asString();
        Instant now = Instant.now();
        Duration age = Duration.ofSeconds(Math.round(post.hoursAgo() * 3600));
        blog.put("authorId", author.path("userId").asString());
        blog.put("createdAt", now.minus(age).toString());
        admin.put("/api/admin/blogs/" + id, blog);

        List<String> named = accounts.values().stream()
                .filter(account -> !account.equals(author))
                .map(account -> account.path("userId").asString())
                .toList();
        List<Map<String, Object>> thumbs = new ArrayList<>();
        for (int newest = 0; newest < post.thumbs(); newest++) {
            String user = newest < named.size() ? named.get(newest) : Long.toString(FIRST_READER + newest);
            Instant at = now.minus(age.multipliedBy(newest + 1L).dividedBy(post.thumbs() + 1L));
            thumbs.add(Map.of("userId", user, "blogId", id, "thumbed", true, "at", at.toString()));
        }
        if (!thumbs.isEmpty()) {
            admin.post("/api/admin/thumbs", thumbs);
        }
    }
}
