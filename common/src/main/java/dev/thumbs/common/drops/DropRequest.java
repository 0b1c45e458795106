package dev.thumbs.common.drops;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The body that creates or changes a drop. Its members stay JSON, so that blog-service can name the one of the wrong
 * type, and tell one that was left out (null here) from one that was set to null.
 */
@JsonIgnoreProperties({"id", "blogId", "remaining", "calledOff", "serverTime"})
@JsonInclude(JsonInclude.Include.NON_NULL)
public record DropRequest(
        @Nullable JsonNode title,
        @Nullable JsonNode instructions,
        @Nullable JsonNode stock,
        @Nullable JsonNode opensAt,
        @Nullable JsonNode closesAt,
        @Nullable JsonNode holdSeconds,
        @Nullable JsonNode thumbedBefore) {}
