package dev.thumbs.common.limits;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The Nacos configs that the gateway follows. */
public final class GatewayConfigs {

    public static final List<String> DATA_IDS = Stream.concat(
                    Stream.of(Limits.DATA_ID), Arrays.stream(RuleFile.values()).map(RuleFile::dataId))
            .toList();

    private static final JsonMapper STRICT = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private GatewayConfigs() {}

    /**
     * Throws an {@link IllegalArgumentException} that names the mistake if the gateway would ignore this text. A config
     * that is not the gateway's passes.
     */
    public static void check(String dataId, String text) {
        if (dataId.equals(Limits.DATA_ID)) {
            Limits.parse(text);
        }
        Arrays.stream(RuleFile.values())
                .filter(file -> file.dataId().equals(dataId))
                .forEach(file -> file.parse(text));
    }

    static JsonNode readJson(String text) {
        try {
            return STRICT.readTree(text);
        } catch (JacksonException malformed) {
            throw new IllegalArgumentException(malformed.getOriginalMessage(), malformed);
        }
    }
}
