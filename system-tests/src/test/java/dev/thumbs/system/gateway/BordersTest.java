package dev.thumbs.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.common.api.Internal;
import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.harness.Client;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only /api leads to a service, and only the gateway does. */
class BordersTest extends GatewayTest {

    @ParameterizedTest
    @ValueSource(strings = {"internal/fences", "actuator/health", "application.yml"})
    void noSpellingOfAPathLeavesTheApi(String target) {
        String admin = bearer(site.admin());
        for (String before : List.of(
                "", "/", "http://localhost/", "/api/", "/API/", "/api/admin/", "/api/admin/jobs-/", "/assets/x/")) {
            wire().get(before + target, admin).expectProblem(404);
        }
        for (String before : List.of(
                "//",
                "/./",
                "/api/../",
                "/api/blogs/../../",
                "/api//../",
                "/api/%2e%2e/",
                "/api/.%2E/",
                "/api/%252e%252e/",
                "/api/..%2f",
                "/api%2f..%2f",
                "/api/..;/",
                "/api/;/../",
                "/api;x/../",
                "/api/..\\",
                "/api/%c0%ae%c0%ae/",
                "/api/．．/",
                "/api/%00/../",
                "/api/#/../",
                "/assets/x/../../")) {
            wire().get(before + target, admin).expectProblem(400);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/api/%61dmin/changes", "/api//admin/changes", "/api/admin;x/changes", "/api/x/../admin/sync"})
    void noSpellingOfAnAdminPathGetsPastItsCheck(String path) {
        wire().get(path, bearer(site.newUser())).expectProblem(400, "invalid_path");
    }

    @Test
    void aServiceAnswersNobodyWithoutTheSecret() {
        for (String module : List.of(Internal.THUMB_SERVICE, Internal.BLOG_SERVICE, Internal.JOB_EXECUTOR)) {
            Member service = site.members(module).get(0);
            Client direct = Client.of("http://127.0.0.1:" + service.port())
                    .withHeader(Internal.USER_HEADER, "1")
                    .withHeader(Internal.ADMIN_HEADER, "true");
            for (Client caller : List.of(direct, direct.withHeader(Internal.SECRET_HEADER, "a guess"))) {
                caller.get(Internal.FENCES).expectProblem(401, "service_secret_required");
                caller.post(Internal.ASKS, "{}").expectProblem(401, "service_secret_required");
                caller.get("/api/admin/sync").expectProblem(401, "service_secret_required");
            }
        }
        site.internal(site.members(Internal.BLOG_SERVICE).get(0))
                .get(Internal.FENCES)
                .expect(200);
    }

    @Test
    void metricsCountRequestsWithoutNamingTheirPaths() {
        long blog = site.newBlog();
        double before = metric("thumbs_gateway_requests_seconds_count{route=\"thumb\"");

        site.newUser().thumb(blog).expect(200);
        site.newUser().get("/api/blogs/" + blog).expect(200);

        await().until(() -> metric("thumbs_gateway_requests_seconds_count{route=\"thumb\"") > before);
        assertThat(actuator().get("/prometheus").body()).doesNotContain(Long.toString(blog));
    }
}
