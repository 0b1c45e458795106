package dev.thumbs.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.Site;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The routes that the gateway answers itself, and requests that no service should see. */
class RequestsTest extends GatewayTest {

    private static final int MEBIBYTE = 1 << 20;

    private final Client user = site.newUser();

    @Test
    void aWriteSaysWhetherItChangedAnything() {
        long blog = site.newBlog();
        String body = "{\"blogId\":\"" + blog + "\",\"thumbed\":%b,\"changed\":%b,\"count\":%d}";

        assertThat(user.unthumb(blog).expect(200).body()).isEqualTo(body.formatted(false, false, 0));
        assertThat(user.thumb(blog).expect(200).body()).isEqualTo(body.formatted(true, true, 1));
        assertThat(user.thumb(blog).expect(200).body()).isEqualTo(body.formatted(true, false, 1));
        assertThat(user.unthumb(blog).expect(200).body()).isEqualTo(body.formatted(false, true, 0));
    }

    @Test
    void statesComeInTheOrderAskedWithoutUnknownBlogs() {
        long first = site.newBlog();
        long second = site.newBlog();
        user.thumb(second).expect(200);
        String path = "/api/thumbs?blogIds=" + Site.freshId() + "," + second + "%2C" + first + "&blogIds=" + second;

        assertThat(user.get(path).items())
                .map(item -> item.get("blogId").asString() + " " + item.get("thumbed") + " " + item.get("count"))
                .containsExactly(second + " true 1", first + " false 0", second + " true 1");
        assertThat(site.anonymous().state(second).get("thumbed").toString()).isEqualTo("false");
    }

    @Test
    void aDeletedBlogTakesNoMoreThumbs() throws InterruptedException {
        long blog = user.postBlog();
        user.thumb(blog).expect(200);
        site.awaitSynced();

        user.delete("/api/blogs/" + blog).expect(204);

        Thread.sleep(300); // Another thumb-service's local cache.
        site.newUser().unthumb(blog).expectProblem(404, "blog_not_found");
        user.thumb(blog).expectProblem(404, "blog_not_found");
        assertThat(user.state(blog).isMissingNode()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-5", "7.9", "abc", "07", "1e3", "9223372036854775808", "18446744073709551617"})
    void aBadIdIs400(String id) {
        user.put("/api/blogs/" + id + "/thumb").expectProblem(400, "invalid_id");
        user.delete("/api/blogs/" + id + "/thumb").expectProblem(400, "invalid_id");
        user.get("/api/blogs/" + id).expectProblem(400, "invalid_id");
        user.get("/api/thumbs?blogIds=1," + id).expectProblem(400, "invalid_id");
        user.get("/api/thumbs/stream?blogIds=" + id).expectProblem(400, "invalid_id");
    }

    @Test
    void aBadListOfIdsIs400() {
        for (String query : List.of("", "?blogIds", "?blogIds=", "?blogIds=1,", "?blogIds=1,,2", "?blogIds=1;2")) {
            user.get("/api/thumbs" + query).expectProblem(400, "invalid_id");
        }
        String hundred = "/api/thumbs?blogIds=" + String.join(",", Collections.nCopies(100, "" + Long.MAX_VALUE));
        assertThat(user.get(hundred).items()).isEmpty();
        user.get(hundred + ",1").expectProblem(400, "too_many_ids");
    }

    @Test
    void aWrongMethodIs405AndAnUnknownBlog404() {
        assertThat(user.post("/api/blogs/1/thumb", "{}").expectProblem(405).header("Allow"))
                .isEqualTo("PUT, DELETE");
        user.put("/api/thumbs?blogIds=1").expectProblem(405);
        user.send("TRACE", "/api/blogs", null).expectProblem(405);
        user.thumb(Site.freshId()).expectProblem(404, "blog_not_found");
    }

    @Test
    void inputThatWouldNotBeActedOnIsRefusedByName() {
        long blog = site.newBlog();
        String thumb = "/api/blogs/" + blog + "/thumb";
        for (Reply refusal : List.of(
                user.put(thumb, "{\"kind\":\"down\"}"),
                user.send("DELETE", thumb, "{\"kind\":\"down\"}"),
                user.put(thumb + "?kind=down"),
                user.get("/api/thumbs?blogIds=1&kind=down"),
                user.get("/api/thumbs/stream?blogIds=1&kind=down"),
                user.get("/api/blogs?kind=down"),
                user.get("/api/drops/1?kind=down"),
                user.post("/api/drops/1/ticket", "{\"kind\":1}"),
                user.post("/api/drops/1/claims", "{\"ticket\":\"a\",\"kind\":1}"))) {
            assertThat(refusal.expectProblem(400, "unknown_parameter").body()).contains("kind");
        }
        user.put(thumb, "down").expectProblem(400, "unknown_parameter");
        wire().send(Wire.head("PUT", thumb, bearer(user), "Transfer-Encoding: chunked") + "1\r\nx\r\n0\r\n\r\n")
                .expectProblem(400, "unknown_parameter");

        assertThat(user.put(thumb + "?_=1", "{}").expect(200).body()).contains("\"changed\":true");
    }

    @Test
    void aTargetMayBeAbsoluteAndEveryAnswerHasOneDate() {
        for (String path : List.of("/", "/api/blogs", "/api/site", "/api/thumbs?blogIds=1")) {
            Wire.Answer answer = wire().get("http://localhost" + path);
            assertThat(answer.status()).isEqualTo(200);
            assertThat(answer.text().toLowerCase(Locale.ROOT)).containsOnlyOnce("\r\ndate: ");
        }
        assertThat(wire().send("nonsense\r\n\r\n").text()).containsIgnoringCase("\r\ndate: ");
    }

    @Test
    void anOversizedBodyIs413WhetherOrNotItSaysItsLength() {
        user.post("/api/blogs", " ".repeat(MEBIBYTE + 1)).expectProblem(413, "body_too_large");
        String chunked = Wire.head(
                "POST", "/api/blogs", bearer(user), "Content-Type: application/json", "Transfer-Encoding: chunked");
        String blog = "{\"title\":\"Padded\",\"content\":\"x\"}";

        wire().send(chunked + "100001\r\n" + " ".repeat(MEBIBYTE + 1)).expectProblem(413, "body_too_large");
        assertThat(wire().send(chunked + "100000\r\n" + " ".repeat(MEBIBYTE - blog.length()) + blog + "\r\n0\r\n\r\n")
                        .status())
                .isEqualTo(201);
    }

    @Test
    void bodiesGiveBackTheMemoryThatTheyHeld() {
        String padded = " ".repeat(7 * MEBIBYTE) + "[]";
        for (int pastTheBudget = 0; pastTheBudget < 6; pastTheBudget++) {
            site.admin().post("/api/admin/blogs", padded).expect(200);
        }
    }

    @Test
    void aRequestThatCannotBeReadGetsAProblemDocumentToo() {
        wire().send("nonsense\r\n\r\n").expectProblem(400);
        wire().get("/api/blogs", "Content-Length: many").expectProblem(400);
        wire().get("/api/thumbs?blogIds=" + "1,".repeat(2500)).expectProblem(414);
        wire().get("/api/blogs", "X-Padding: " + "x".repeat(17_000)).expectProblem(431);
        wire().get("/api/blogs?cursor=%zz").expectProblem(400, "invalid_query");
        wire().get("/api/blogs?cursor=a|b").expectProblem(400, "invalid_query");
        wire().get("/api/blogs?cursor=[").expectProblem(400);
        wire().get("/api/thumbs?blogIds=%zz").expectProblem(400, "invalid_query");
        wire().post("/api/blogs", "{", bearer(user)).expectProblem(400);
        wire().send(Wire.head("POST", "/api/blogs", bearer(user), "Content-Type: ?", "Content-Length: 2") + "{}")
                .expectProblem(415);
    }

    @Test
    void everyAnswerHasOneRequestIdAndOnlyASafeOneIsKept() {
        for (String path : List.of("/api/blogs", "/api/thumbs?blogIds=1", "/api/nothing", "/")) {
            assertThat(requestIds(user.withHeader("X-Request-Id", "trace-1"), path))
                    .containsExactly("trace-1");
            assertThat(requestIds(user.withHeader("X-Request-Id", "a] forged [b"), path))
                    .singleElement()
                    .asString()
                    .matches("[0-9a-f]+");
        }
    }

    private static List<String> requestIds(Client caller, String path) {
        return caller.get(path).response().headers().allValues("X-Request-Id");
    }
}
