package dev.thumbs.deploy.api;

import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A client of the gateway. Bodies are written as JSON; an answer other than 2xx is an {@link ApiException}. */
public final class Api {

    private final URI url;
    private final Map<String, String> headers;
    private final Duration timeout;

    public Api(URI url, @Nullable String token) {
        this(url, bearer(token), Http.TIMEOUT);
    }

    private Api(URI url, Map<String, String> headers, Duration timeout) {
        this.url = url;
        this.headers = headers;
        this.timeout = timeout;
    }

    public Api withToken(@Nullable String other) {
        return withHeaders(bearer(other));
    }

    /** Identifies the caller with these headers, in place of a token. */
    public Api withHeaders(Map<String, String> other) {
        return new Api(url, other, timeout);
    }

    private static Map<String, String> bearer(@Nullable String token) {
        return token == null ? Map.of() : Map.of("Authorization", "Bearer " + token);
    }

    public Api withTimeout(Duration other) {
        return new Api(url, headers, other);
    }

    public JsonNode get(String path) {
        return read(send("GET", path, null));
    }

    public JsonNode post(String path, @Nullable Object body) {
        return read(send("POST", path, body));
    }

    public JsonNode put(String path, @Nullable Object body) {
        return read(send("PUT", path, body));
    }

    public JsonNode delete(String path) {
        return read(send("DELETE", path, null));
    }

    /** Returns the answer whatever its status. */
    public HttpResponse<String> send(String method, String path, @Nullable Object body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(Http.under(url, path))
                .timeout(timeout)
                .method(method, HttpRequest.BodyPublishers.noBody());
        if (body != null) {
            request.header("Content-Type", "application/json")
                    .method(method, HttpRequest.BodyPublishers.ofByteArray(Http.JSON.writeValueAsBytes(body)));
        }
        headers.forEach(request::header);
        return Http.send(request);
    }

    /** The body of a 2xx answer. */
    public static JsonNode read(HttpResponse<String> response) {
        JsonNode body = Http.json(response);
        int status = response.statusCode();
        if (status / 100 == 2 && (!body.isMissingNode() || response.body().isEmpty())) {
            return body;
        }
        String code = body.path("code").asString("");
        String detail = body.path("detail").asString(response.uri().getPath() + " gave no problem document");
        throw new ApiException(status, code, detail + " (" + (status + " " + code).strip() + ")");
    }
}
