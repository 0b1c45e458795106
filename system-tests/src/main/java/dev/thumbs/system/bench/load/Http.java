package dev.thumbs.system.bench.load;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Single requests, for set-up, probes and timings. Anything but a 2xx is thrown. */
public record Http(URI url) {

    public static final String ANONYMOUS = "";

    // Handing each answer to another thread would add to every timing.
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .executor(Runnable::run)
            .build();

    public JsonNode get(String path, String credential) throws IOException, InterruptedException {
        return json("GET", path, credential, null);
    }

    public JsonNode json(String method, String path, String credential, @Nullable Object body)
            throws IOException, InterruptedException {
        return JsonMapper.shared().readTree(send(method, path, credential, body).body());
    }

    /** Sends {@code credential}, a whole header line, and the body as JSON. */
    public HttpResponse<String> send(String method, String path, String credential, @Nullable Object body)
            throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(url.resolve(path)).timeout(Duration.ofMinutes(5));
        if (body == null) {
            request.method(method, BodyPublishers.noBody());
        } else {
            request.method(
                            method,
                            BodyPublishers.ofByteArray(JsonMapper.shared().writeValueAsBytes(body)))
                    .header("Content-Type", "application/json");
        }
        if (!credential.isEmpty()) {
            request.headers(credential.split(": ", 2));
        }
        HttpResponse<String> response = CLIENT.send(request.build(), BodyHandlers.ofString());
        if (response.statusCode() / 100 != 2) {
            throw new IOException(
                    "%s %.100s answered %d %.200s".formatted(method, path, response.statusCode(), response.body()));
        }
        return response;
    }
}
