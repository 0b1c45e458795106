package dev.thumbs.deploy.api;

import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A client of the gateway. Bodies are written as JSON; an answer other than 2xx is an {@link ApiException}. */
public final class Api {

    private final URI url;
    private final @Nullable String token;
    private final Duration timeout;

    public Api(URI url, @Nullable String token) {
        this(url, token, Http.TIMEOUT);
    }

    private Api(URI url, @Nullable String token, Duration timeout) {
        this.url = url;
        this.token = token;
        this.timeout = timeout;
    }

    public Api withToken(@Nullable String other) {
        return new Api(url, other, timeout);
    }

    public Api withTimeout(Duration other) {
        return new Api(url, token, other);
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
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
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
