package dev.thumbs.gateway.chain;

import dev.thumbs.common.model.Problem;
import java.util.Set;
import org.springframework.http.server.reactive.ServerHttpRequest;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Refuses, by name, input that a batched route would not act on. */
final class Input {

    private Input() {}

    /** The parameter {@code _} is how scripts get past caches. */
    static void checkQuery(ServerHttpRequest request, Set<String> known) {
        if (request.getURI().getRawQuery() != null) {
            for (String name : request.getQueryParams().keySet()) {
                if (!known.contains(name) && !name.equals("_")) {
                    throw Problem.unknownParameter("the query parameter " + name);
                }
            }
        }
    }

    /** Many clients send {@code {}} where they have nothing to send, so that is no body. */
    static JsonNode members(byte[] body, Set<String> known) {
        if (body.length == 0) {
            return MissingNode.getInstance();
        }
        Problem unreadable = known.isEmpty()
                ? Problem.unknownParameter("a body")
                : Problem.badRequest("malformed_json", "The body is not a JSON object.");
        try {
            if (!(JsonMapper.shared().readTree(body) instanceof ObjectNode members)) {
                throw unreadable;
            }
            for (String name : members.propertyNames()) {
                if (!known.contains(name)) {
                    throw Problem.unknownParameter("the member " + name);
                }
            }
            return members;
        } catch (JacksonException malformed) {
            throw unreadable;
        }
    }
}
