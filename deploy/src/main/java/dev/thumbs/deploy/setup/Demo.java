package dev.thumbs.deploy.setup;

import dev.thumbs.deploy.api.Api;
import dev.thumbs.deploy.api.Http;
import dev.thumbs.deploy.platform.Secret;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Sample blogs and thumbs, made through the API. */
public final class Demo {

    /** Sample readers have no accounts, and ids far above any that an account gets. */
    private static final long FIRST_READER = 9_000_000_000_000_000_000L;

    record Post(String author, String title, String content, int ageHours, int thumbs) {}

    private final Api admin;

    public Demo(Api admin) {
        this.admin = admin;
    }

    /** Returns how many posts it made. An author whose name is taken is skipped, so a repeat makes none. */
    public int create() throws IOException {
        Map<String, Optional<JsonNode>> authors = new HashMap<>();
        int made = 0;
        for (Post post : oldestFirst()) {
            Optional<JsonNode> author = authors.computeIfAbsent(post.author(), this::signUp);
            if (author.isPresent()) {
                publish(post, author.get());
                made++;
            }
        }
        return made;
    }

    private static List<Post> oldestFirst() throws IOException {
        try (InputStream posts = Demo.class.getResourceAsStream("/demo.json")) {
            return Stream.of(Http.JSON.readValue(posts, Post[].class))
                    .sorted(Comparator.comparingInt(Post::ageHours).reversed())
                    .toList();
        }
    }

    private Optional<JsonNode> signUp(String name) {
        HttpResponse<String> answer =
                admin.send("POST", "/api/users", Map.of("username", name, "password", Secret.DB.generate()));
        return answer.statusCode() == 409 ? Optional.empty() : Optional.of(Api.read(answer));
    }

    private void publish(Post post, JsonNode author) {
        Map<String, String> blog = new HashMap<>(Map.of("title", post.title(), "content", post.content()));
        String id = admin.withToken(author.path("token").asString())
                .post("/api/blogs", blog)
                .path("id")
                .asString();
        Duration age = Duration.ofHours(post.ageHours());
        Instant created = Instant.now().minus(age);
        blog.put("authorId", author.path("userId").asString());
        blog.put("createdAt", created.toString());
        admin.put("/api/admin/blogs/" + id, blog);
        List<Map<String, ?>> thumbs = LongStream.range(0, post.thumbs())
                .<Map<String, ?>>mapToObj(reader -> Map.of(
                        "userId",
                        Long.toString(FIRST_READER + reader),
                        "blogId",
                        id,
                        "thumbed",
                        true,
                        "at",
                        created.plus(age.multipliedBy(reader).dividedBy(post.thumbs()))
                                .toString()))
                .toList();
        if (!thumbs.isEmpty()) {
            admin.post("/api/admin/thumbs", thumbs);
        }
    }
}
