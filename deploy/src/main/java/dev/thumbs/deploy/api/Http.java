package dev.thumbs.deploy.api;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** The one HTTP client of the command. */
public final class Http {

    public static final JsonMapper JSON = JsonMapper.shared();

    static final Duration TIMEOUT = Duration.ofSeconds(60);

    private static final HttpClient CLIENT = client().build();

    private Http() {}

    static HttpClient.Builder client() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(Duration.ofSeconds(10));
    }

    public static HttpResponse<String> send(HttpRequest.Builder builder) {
        HttpRequest request = builder.build();
        try {
            URI url = request.uri();
            boolean localTls = "https".equals(url.getScheme()) && "127.0.0.1".equals(url.getHost());
            HttpClient client = localTls ? LoopbackTls.CLIENT : CLIENT;
            return client.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            String cause = e.getMessage() == null ? e.getClass().getSimpleName() : e.getMessage();
            throw new ApiException(0, "", "no answer from " + request.uri().getAuthority() + ": " + cause, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ApiException(0, "", "interrupted", e);
        }
    }

    /** Whether a GET is answered 200 within a few seconds. */
    public static boolean answers(URI url) {
        try {
            return send(HttpRequest.newBuilder(url).timeout(Duration.ofSeconds(5)))
                            .statusCode()
                    == 200;
        } catch (ApiException silent) {
            return false;
        }
    }

    /** Whether a GET gets any answer at all. */
    public static boolean isServed(URI url) {
        try {
            send(HttpRequest.newBuilder(url).timeout(TIMEOUT));
            return true;
        } catch (ApiException silent) {
            return false;
        }
    }

    public static HttpRequest.Builder form(URI url, Map<String, String> fields) {
        return HttpRequest.newBuilder(url)
                .timeout(TIMEOUT)
                .header("Content-Type", "application/x-www-form-urlencoded; charset=UTF-8")
                .POST(HttpRequest.BodyPublishers.ofString(query(fields)));
    }

    public static String query(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + encode(field.getValue()))
                .collect(Collectors.joining("&"));
    }

    /** For a path segment or a query value. */
    public static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    /** Appends to a base address that may have a path, and may end in a slash. */
    public static URI under(URI base, String path) {
        return URI.create(base.toString().replaceFirst("/+$", "") + path);
    }

    /** The body, or a missing node if it isn't JSON, as a proxy's error page isn't. */
    public static JsonNode json(HttpResponse<String> response) {
        try {
            return JSON.readTree(response.body());
        } catch (JacksonException notJson) {
            return MissingNode.getInstance();
        }
    }
}
