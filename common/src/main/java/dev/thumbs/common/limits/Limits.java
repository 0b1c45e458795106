package dev.thumbs.common.limits;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * The members of the Nacos config {@code thumbs-limits.json}. Each limit holds for one gateway instance.
 *
 * @param userWritesPerSecond requests other than GET and HEAD, for each user
 * @param userReadsPerSecond GET and HEAD requests, for each user
 * @param addressRequestsPerSecond anonymous requests and bad tokens, for each client address
 * @param signInsPerMinute sign-ups and sign-ins together, for each client address
 * @param totalRequestsPerSecond API requests of all callers but admins; 0 for no such ceiling
 * @param maxInFlight thumb or state requests waiting for their answer, in each lane
 * @param maxProxied forwarded requests waiting for their answer, for each service
 * @param maxStreams open count streams
 * @param streamsPerAddress open count streams of one client address
 * @param maxWatchedBlogs distinct blogs in all open streams
 * @param maxConnections open connections
 * @param connectionsPerAddress open connections of one address that is not a trusted proxy
 * @param deniedAddresses addresses and CIDR ranges that get 403
 */
public record Limits(
        int userWritesPerSecond,
        int userReadsPerSecond,
        int addressRequestsPerSecond,
        int signInsPerMinute,
        int totalRequestsPerSecond,
        int maxInFlight,
        int maxProxied,
        int maxStreams,
        int streamsPerAddress,
        int maxWatchedBlogs,
        int maxConnections,
        int connectionsPerAddress,
        List<String> deniedAddresses) {

    public static final String DATA_ID = "thumbs-limits.json";
    public static final Limits DEFAULTS =
            new Limits(20, 100, 100, 30, 0, 4096, 1024, 10_000, 100, 50_000, 16_000, 2000, List.of());

    /** Reads the config. What it leaves out has its default; one mistake refuses all of it. */
    public static Limits parse(String text) {
        if (text.isBlank()) {
            return DEFAULTS;
        }
        if (!(GatewayConfigs.readJson(text) instanceof ObjectNode given)) {
            throw new IllegalArgumentException("it must be a JSON object");
        }
        ObjectNode merged = JsonMapper.shared().valueToTree(DEFAULTS);
        given.forEachEntry((name, value) -> check(name, value, merged.path(name)));
        Limits limits = JsonMapper.shared().treeToValue(merged.setAll(given), Limits.class);
        limits.deniedAddresses().forEach(AddressRanges::parse);
        return limits;
    }

    private static void check(String name, JsonNode value, JsonNode byDefault) {
        if (byDefault.isMissingNode()) {
            throw new IllegalArgumentException("there is no limit named " + name);
        }
        if (byDefault.isArray()) {
            if (!value.isArray() || !value.valueStream().allMatch(JsonNode::isString)) {
                throw new IllegalArgumentException(name + " must be a list of strings");
            }
            return;
        }
        int least = Math.min(1, byDefault.intValue());
        if (!value.isInt() || value.intValue() < least) {
            throw new IllegalArgumentException(
                    name + " must be a whole number from " + least + " to " + Integer.MAX_VALUE);
        }
    }
}
