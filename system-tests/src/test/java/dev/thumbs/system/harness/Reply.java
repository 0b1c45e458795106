package dev.thumbs.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An HTTP answer, with the assertions that most tests make of one. */
public record Reply(HttpResponse<String> response) {

    public int status() {
        return response.statusCode();
    }

    public String body() {
        return response.body();
    }

    /** The header's first value, or null. */
    public String header(String name) {
        return response.headers().firstValue(name).orElse(null);
    }

    public JsonNode json() {
        return JsonMapper.shared().readTree(body());
    }

    /** The {@code items} of a list. */
    public List<JsonNode> items() {
        return expect(200).json().required("items").valueStream().toList();
    }

    /** An id member, which the API must write as a string. */
    public long id(String member) {
        return Long.parseLong(json().required(member).stringValue());
    }

    public Reply expect(int status) {
        assertThat(status()).as("status of %s", this).isEqualTo(status);
        return this;
    }

    /** Expects a well-formed problem document, with {@code Retry-After} where the contract demands it. */
    public Reply expectProblem(int status) {
        expect(status);
        assertThat(header("Content-Type")).as("type of %s", this).startsWith("application/problem+json");
        assertThat(json().path("status").asInt(0)).as("status in %s", this).isEqualTo(status);
        assertThat(json().path("code").asString("")).as("code in %s", this).isNotBlank();
        if (status == 429 || status == 503) {
            assertThat(header("Retry-After")).as("Retry-After of %s", this).isNotBlank();
        }
        return this;
    }

    public Reply expectProblem(int status, String code) {
        expectProblem(status);
        assertThat(json().get("code").asString()).as("code in %s", this).isEqualTo(code);
        return this;
    }

    @Override
    public String toString() {
        return response.request().method() + " " + response.uri() + " -> " + status() + " " + body();
    }
}
