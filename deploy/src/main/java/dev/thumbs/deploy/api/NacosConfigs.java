package dev.thumbs.deploy.api;

import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Configurations in the default namespace and group of a Nacos 3 server, through its admin API. */
public final class NacosConfigs {

    private static final String PATH = "/v3/admin/cs/config";

    private final URI server;
    private final String accessToken;

    /** Signs in. {@code server} includes the context path, usually {@code /nacos}. */
    public NacosConfigs(URI server, String user, String password) {
        this.server = server;
        HttpResponse<String> answer = Http.send(
                Http.form(Http.under(server, "/v3/auth/user/login"), Map.of("username", user, "password", password)));
        this.accessToken = checked(answer).path("accessToken").asString("");
    }

    public Optional<String> read(String dataId) {
        HttpResponse<String> answer = send(request(dataId));
        if (answer.statusCode() == 404) {
            return Optional.empty();
        }
        return checked(answer).path("data").path("content").asStringOpt();
    }

    public void publish(String dataId, String content) {
        String type = dataId.endsWith(".json") ? "json" : dataId.endsWith(".properties") ? "properties" : "text";
        checked(send(Http.form(address(dataId), Map.of("content", content, "type", type))));
    }

    public void remove(String dataId) {
        checked(send(request(dataId).DELETE()));
    }

    private URI address(String dataId) {
        return Http.under(server, PATH + "?" + Http.query(Map.of("dataId", dataId, "groupName", "DEFAULT_GROUP")));
    }

    private HttpRequest.Builder request(String dataId) {
        return HttpRequest.newBuilder(address(dataId)).timeout(Http.TIMEOUT);
    }

    private HttpResponse<String> send(HttpRequest.Builder request) {
        return Http.send(request.header("Authorization", "Bearer " + accessToken));
    }

    private static JsonNode checked(HttpResponse<String> answer) {
        JsonNode body = Http.json(answer);
        if (answer.statusCode() != 200 || body.path("code").asInt(0) != 0) {
            throw new ApiException(answer.statusCode(), "", "Nacos refused: " + answer.body());
        }
        return body;
    }
}
