package dev.thumbs.deploy.xxljob;

import dev.thumbs.deploy.api.ApiException;
import dev.thumbs.deploy.api.Http;
import java.net.HttpCookie;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A session with XXL-Job admin 3.3, over the endpoints that its own pages call. */
public final class XxlAdmin {

    public static final String APP_NAME = "thumbs-executor";

    private static final Map<String, String> GROUP = Map.of("appname", APP_NAME, "title", "Thumbs", "addressType", "0");

    private final URI url;
    private final String cookies;

    private XxlAdmin(URI url, String cookies) {
        this.url = url;
        this.cookies = cookies;
    }

    /** The admin keeps one session for each user, so this signs that user's browser out. */
    public static XxlAdmin signIn(URI url, String user, String password) {
        HttpResponse<String> answer =
                Http.send(Http.form(Http.under(url, "/auth/doLogin"), Map.of("userName", user, "password", password)));
        data(answer);
        return new XxlAdmin(
                url,
                answer.headers().allValues("Set-Cookie").stream()
                        .flatMap(header -> HttpCookie.parse(header).stream())
                        .map(cookie -> cookie.getName() + "=" + cookie.getValue())
                        .collect(Collectors.joining("; ")));
    }

    /**
     * Adds the executor group and the jobs that are missing, and returns the names of those jobs. A job that is there
     * stays as the operators left it. The admin keeps nothing unique, hence the look-ups.
     */
    public List<String> provision() {
        if (findGroup().isEmpty()) {
            call("/jobgroup/insert", GROUP);
        }
        String group = groupId();
        List<String> added = new ArrayList<>();
        for (JobSpec job : JobSpec.ALL) {
            if (findJob(group, job.handler()).isEmpty()) {
                call("/jobinfo/insert", job.form(group));
                added.add(job.handler());
            }
        }
        return added;
    }

    /** Saving the group makes the admin rebuild its shard list from the registry. Returns that list. */
    public Set<String> refreshExecutors() {
        Map<String, String> fields = new HashMap<>(GROUP);
        fields.put("id", groupId());
        call("/jobgroup/update", fields);
        return findGroup()
                .orElseThrow()
                .path("registryList")
                .valueStream()
                .map(JsonNode::asString)
                .collect(Collectors.toSet());
    }

    /** Starts a slice of the sync without waiting for the schedule, unless an operator has stopped that job. */
    public void syncNow() {
        findJob(groupId(), JobSpec.SYNC.handler())
                .filter(job -> job.path("triggerStatus").asInt() == 1)
                .ifPresent(job -> call(
                        "/jobinfo/trigger",
                        Map.of("id", job.path("id").asString(), "executorParam", "", "addressList", "")));
    }

    public String groupId() {
        return findGroup()
                .orElseThrow(() -> new ApiException(404, "", "XXL-Job admin has no group " + APP_NAME))
                .path("id")
                .asString();
    }

    public Optional<JsonNode> findJob(String group, String handler) {
        return find(
                "/jobinfo/pageList",
                Map.of("jobGroup", group, "triggerStatus", "-1", "jobDesc", "", "author", ""),
                "executorHandler",
                handler);
    }

    /** Posts a form, and returns the answer's {@code data}. */
    public JsonNode call(String path, Map<String, String> fields) {
        return data(Http.send(Http.form(Http.under(url, path), fields).header("Cookie", cookies)));
    }

    private Optional<JsonNode> findGroup() {
        return find("/jobgroup/pageList", Map.of(), "appname", APP_NAME);
    }

    /** The admin's filters match any part of a name. */
    private Optional<JsonNode> find(String path, Map<String, String> filters, String field, String value) {
        Map<String, String> fields = new HashMap<>(filters);
        fields.put(field, value);
        fields.put("pagesize", "1000");
        return call(path, fields)
                .path("data")
                .valueStream()
                .filter(row -> value.equals(row.path(field).asString("")))
                .findFirst();
    }

    private static JsonNode data(HttpResponse<String> answer) {
        JsonNode body = Http.json(answer);
        if (body.path("code").asInt(0) != 200) {
            String reason = body.path("msg").asString("HTTP " + answer.statusCode());
            throw new ApiException(
                    answer.statusCode(),
                    "",
                    "XXL-Job admin refused " + answer.uri().getPath() + ": " + reason);
        }
        return body.path("data");
    }
}
