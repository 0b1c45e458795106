package dev.thumbs.common.limits;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A Nacos config that holds Sentinel rules in Sentinel's own format. Sentinel skips a rule that it can't use, and takes
 * a file that it can't read for no limits at all, so every member is checked here first.
 */
public enum RuleFile {
    FLOW("sentinel-flow.json"),
    GATEWAY_FLOW("sentinel-gateway-flow.json"),
    SYSTEM("sentinel-system.json");

    /** What a member's value must be, in words and as a test. */
    private record Member(String expected, Predicate<JsonNode> accepts) {}

    /** What the dashboard adds to the rules that it exports. */
    private static final Set<String> BOOKKEEPING =
            Set.of("id", "app", "ip", "port", "gmtCreate", "gmtModified", "clusterConfig");

    private static final String NO_QUEUE = " (queueing would put the gateway's event loop to sleep)";
    private static final Member TEXT = new Member(
            "a string", value -> value.isString() && !value.asString().isBlank());
    private static final Member COUNT =
            new Member("a number from 0", value -> value.isNumber() && value.asDouble() >= 0);
    private static final Member THRESHOLD = new Member(
            "a number from 0, or -1 for none",
            value -> value.isNumber() && (value.asDouble() >= 0 || value.asDouble() == -1));
    private static final Member ANY_CALLER = new Member(
            "\"default\"", value -> value.isString() && value.asString().equals("default"));
    private static final Member OFF = new Member("false", value -> value.isBoolean() && !value.asBoolean());

    private static final Map<String, Member> FLOW_MEMBERS = Map.ofEntries(
            entry("resource", TEXT),
            entry("count", COUNT),
            entry("grade", whole(0, 1, "")),
            entry("limitApp", ANY_CALLER),
            entry("strategy", whole(0, 2, "")),
            entry("refResource", TEXT),
            entry("controlBehavior", whole(0, 1, NO_QUEUE)),
            entry("warmUpPeriodSec", whole(1, Integer.MAX_VALUE, "")),
            entry("maxQueueingTimeMs", whole(0, Integer.MAX_VALUE, "")),
            entry("clusterMode", OFF),
            entry("regex", OFF));
    private static final Map<String, Member> GATEWAY_FLOW_MEMBERS = Map.of(
            "resource", TEXT,
            "resourceMode", whole(0, 0, " (a route id)"),
            "count", COUNT,
            "grade", whole(0, 1, ""),
            "intervalSec", whole(1, Integer.MAX_VALUE, ""),
            "burst", whole(0, Integer.MAX_VALUE, ""),
            "controlBehavior", whole(0, 0, NO_QUEUE),
            "maxQueueingTimeoutMs", whole(0, Integer.MAX_VALUE, ""),
            "paramItem", new Member("an object", JsonNode::isObject));
    private static final Map<String, Member> PARAM_ITEM_MEMBERS = Map.of(
            "parseStrategy", whole(0, 4, ""),
            "fieldName", new Member("a string", JsonNode::isString),
            "pattern", new Member("a string", JsonNode::isString),
            "matchStrategy",
                    new Member(
                            "0, 2 or 3",
                            value -> value.isInt() && Set.of(0, 2, 3).contains(value.asInt())),
            "index", whole(0, Integer.MAX_VALUE, ""));
    private static final Map<String, Member> SYSTEM_MEMBERS = Map.of(
            "highestSystemLoad",
            THRESHOLD,
            "highestCpuUsage",
            new Member(
                    "a fraction from 0 to 1, or -1 for none",
                    THRESHOLD.accepts().and(value -> value.asDouble() <= 1)),
            "qps",
            THRESHOLD,
            "avgRt",
            whole(-1, Integer.MAX_VALUE, ""),
            "maxThread",
            whole(-1, Integer.MAX_VALUE, ""));

    private static final int FIRST_STRATEGY_WITH_FIELD = 2;
    private static final int MATCH_BY_REGEX = 2;

    private final String dataId;

    RuleFile(String dataId) {
        this.dataId = dataId;
    }

    public String dataId() {
        return dataId;
    }

    /** The rules, each fit for Sentinel's class. One mistake refuses all with an {@link IllegalArgumentException}. */
    public List<JsonNode> parse(String text) {
        if (text.isBlank()) {
            return List.of();
        }
        JsonNode rules = GatewayConfigs.readJson(text);
        if (!rules.isArray() || !rules.valueStream().allMatch(JsonNode::isObject)) {
            throw new IllegalArgumentException("it must be a JSON array of rules");
        }
        rules.forEach(rule -> check(((ObjectNode) rule).remove(BOOKKEEPING)));
        return rules.valueStream().toList();
    }

    private void check(ObjectNode rule) {
        switch (this) {
            case FLOW -> {
                checkMembers(rule, FLOW_MEMBERS, "resource", "count");
                if (rule.path("strategy").asInt(0) != 0) {
                    checkMembers(rule, FLOW_MEMBERS, "refResource");
                }
            }
            case GATEWAY_FLOW -> {
                checkMembers(rule, GATEWAY_FLOW_MEMBERS, "resource", "count");
                if (rule.get("paramItem") instanceof ObjectNode item) {
                    checkParamItem(item);
                }
            }
            case SYSTEM -> {
                checkMembers(rule, SYSTEM_MEMBERS);
                // After such a rule, Sentinel would switch off the ones before it too.
                if (rule.valueStream().allMatch(value -> value.asDouble() < 0)) {
                    throw new IllegalArgumentException("a system rule must set a threshold");
                }
            }
        }
    }

    private static void checkParamItem(ObjectNode item) {
        checkMembers(item, PARAM_ITEM_MEMBERS, "parseStrategy");
        if (item.path("parseStrategy").asInt() >= FIRST_STRATEGY_WITH_FIELD
                && item.path("fieldName").asString("").isBlank()) {
            throw new IllegalArgumentException("a rule by header, query parameter or cookie needs fieldName");
        }
        if (item.path("matchStrategy").asInt(0) == MATCH_BY_REGEX) {
            Pattern.compile(item.path("pattern").asString(""));
        }
    }

    private static void checkMembers(ObjectNode rule, Map<String, Member> members, String... required) {
        rule.removeNulls().forEachEntry((name, value) -> {
            Member member = members.get(name);
            if (member == null) {
                throw new IllegalArgumentException("a rule has no member named " + name);
            }
            if (!member.accepts().test(value)) {
                throw new IllegalArgumentException(name + " must be " + member.expected() + ", not " + value);
            }
        });
        for (String name : required) {
            if (!rule.has(name)) {
                throw new IllegalArgumentException("a rule needs " + name);
            }
        }
    }

    private static Member whole(int least, int most, String why) {
        String range = least == most ? "" + least : "a whole number from " + least + " to " + most;
        return new Member(range + why, value -> value.isInt() && value.asInt() >= least && value.asInt() <= most);
    }
}
