package dev.thumbs.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.thumbs.system.harness.Reply;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The published OpenAPI document, as a judge of real requests and answers. Operations read as "GET /api/blogs". */
final class OpenApi {

    private final SchemaRegistry schemas = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private final JsonNode document;

    OpenApi(String yaml) {
        document = YAMLMapper.shared().readTree(yaml);
        forbidOtherMembers(document.get("components"));
    }

    Set<String> operations() {
        Set<String> operations = new TreeSet<>();
        document.get("paths")
                .forEachEntry((path, item) -> item.propertyNames().stream()
                        .filter(method -> !method.equals("parameters"))
                        .forEach(method -> operations.add(method.toUpperCase(Locale.ROOT) + " " + path)));
        return operations;
    }

    boolean allowsAnonymous(String operation) {
        JsonNode security = operation(operation).path("security");
        return security.isArray() && (security.isEmpty() || security.get(0).isEmpty());
    }

    void checkRequest(String operation, JsonNode body) {
        check(resolve(operation(operation).required("requestBody")), "application/json", body);
    }

    /** A success must be listed by its own status. */
    void checkReply(String operation, Reply reply) {
        JsonNode responses = operation(operation).get("responses");
        String status = Integer.toString(reply.status());
        JsonNode response =
                resolve(responses.required(reply.status() < 400 || responses.has(status) ? status : "default"));
        if (response.has("content")) {
            check(response, reply.header("Content-Type").replaceFirst(";.*", ""), reply.json());
        } else {
            assertThat(reply.body()).isEmpty();
        }
    }

    void checkEvent(String operation, JsonNode event) {
        check(operation(operation).at("/responses/200"), "text/event-stream", event);
    }

    private void check(JsonNode described, String mediaType, JsonNode value) {
        ObjectNode schema = (ObjectNode)
                described.get("content").required(mediaType).get("schema").deepCopy();
        schema.set("components", document.get("components"));
        assertThat(schemas.getSchema(schema).validate(value))
                .as("faults of %s", value)
                .isEmpty();
    }

    private JsonNode operation(String operation) {
        String[] parts = operation.split(" ", -1);
        return document.get("paths").required(parts[1]).required(parts[0].toLowerCase(Locale.ROOT));
    }

    private JsonNode resolve(JsonNode node) {
        return node.has("$ref")
                ? document.requiredAt(node.get("$ref").asString().substring(1))
                : node;
    }

    /** Clients must allow for new members, but here one that is not documented is a fault. */
    private static void forbidOtherMembers(JsonNode node) {
        node.forEach(OpenApi::forbidOtherMembers);
        if (node instanceof ObjectNode schema && schema.has("properties")) {
            schema.put("additionalProperties", false);
        }
    }
}
