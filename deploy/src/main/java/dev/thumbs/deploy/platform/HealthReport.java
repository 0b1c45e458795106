package dev.thumbs.deploy.platform;

import dev.thumbs.deploy.api.ApiException;
import dev.thumbs.deploy.api.Http;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads Actuator's health document. */
final class HealthReport {

    /** A component that waits for MySQL or Redis answers only after its own time-out. */
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    private HealthReport() {}

    /** A line for each component that is not UP. */
    static List<String> problems(URI health) {
        try {
            return problems(Http.json(Http.send(HttpRequest.newBuilder(health).timeout(TIMEOUT))));
        } catch (ApiException silent) {
            return List.of(String.valueOf(silent.getMessage()));
        }
    }

    static List<String> problems(JsonNode report) {
        return problems("health", "", report).toList();
    }

    private static Stream<String> problems(String name, String prefix, JsonNode component) {
        if (component.has("components")) {
            return component
                    .get("components")
                    .propertyStream()
                    .flatMap(part -> problems(prefix + part.getKey(), prefix + part.getKey() + "/", part.getValue()));
        }
        String status = component.path("status").asString("unreadable");
        // A component that is switched off, such as Spring Cloud's refresh scope, is UNKNOWN and has nothing to say.
        boolean off = status.equals("UNKNOWN") && !component.has("details");
        return status.equals("UP") || off
                ? Stream.empty()
                : Stream.of(name + " is " + status + sentence(component.path("details")));
    }

    /** The detail that says what is wrong, or else all of them. */
    private static String sentence(JsonNode details) {
        String text = Stream.of("reason", "problem", "error")
                .filter(name -> details.path(name).isString())
                .map(name -> details.get(name).asString())
                .findFirst()
                .orElseGet(() -> details.propertyStream()
                        .map(detail -> detail.getKey() + " " + detail.getValue())
                        .collect(Collectors.joining(", ")));
        return text.isEmpty() ? "" : ": " + text.replaceAll("[\\s\\p{Cc}]+", " ");
    }
}
