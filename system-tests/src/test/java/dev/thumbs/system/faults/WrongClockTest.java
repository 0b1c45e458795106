package dev.thumbs.system.faults;

import static dev.thumbs.system.blogs.Seeds.ids;
import static dev.thumbs.system.harness.Site.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.blogs.Seeds;
import dev.thumbs.system.checker.Workload;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Thumbs, their order and their times, while one process's clock is wrong or all of them jump. */
@Tag("slow")
@Order(FaultTest.LATE)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WrongClockTest {
    private static final List<String> SERVICES = List.of("gateway", "thumb-service", "blog-service", "job-executor");
    private static final Duration MARGIN = Duration.ofMillis(100);

    private final Map<String, FakeClock> clocks = Stream.concat(SERVICES.stream(), Stream.of("redis", "mysql"))
            .collect(Collectors.toMap(name -> name, name -> new FakeClock()));
    private Site site;
    private Seeds seeds;

    @BeforeAll
    void start() {
        site = Site.start(options -> {
            options.executors(1).thumbServices(1).withoutXxlAdmin();
            clocks.forEach((name, clock) -> clock.applyTo(options, name));
        });
        seeds = new Seeds(site);
    }

    @AfterEach
    void setRight() {
        FakeClock.shift(clocks.values(), Duration.ZERO);
        await().untilAsserted(() -> assertThat(SERVICES)
                .map(name -> clockHealth(name).get("status").asString())
                .containsOnly("UP"));
    }

    @AfterAll
    void stop() {
        site.close();
        clocks.values().forEach(FakeClock::close);
    }

    @ParameterizedTest
    @CsvSource({
        "redis, 3, gateway, redis, 3",
        "redis, -3, gateway, redis, -3",
        "gateway, 3, gateway, mysql, -3",
        "gateway, -3, gateway, redis, 3",
        "thumb-service, -3, thumb-service, redis, 3",
        "mysql, 3, blog-service, mysql, 3"
    })
    void oneWrongClockIsShownAndHarmsNothing(String wrong, int seconds, String witness, String peer, double skew)
            throws InterruptedException {
        clocks.get(wrong).shift(Duration.ofSeconds(seconds));

        await().untilAsserted(() -> assertThat(site.metric(witness, "thumbs_clock_skew_seconds", peer + "\""))
                .isCloseTo(skew, within(0.2)));
        JsonNode health = clockHealth(witness);
        assertThat(health.get("status").asString()).isEqualTo("DEGRADED");
        assertThat(health.at("/details/reason").asString())
                .containsIgnoringCase(peer + "'s clock is ")
                .contains(skew > 0 ? " s ahead of " : " s behind ");
        thumbAndPurge().check();
        aLateWriteIsRefused();
    }

    @ParameterizedTest
    @ValueSource(ints = {30, -30})
    void aJumpOfEveryClockBehindTheGatewayLeavesNoTrace(int days) throws InterruptedException {
        List<FakeClock> jumping = clocks.keySet().stream()
                .filter(name -> !name.equals("gateway")) // It would take the tests' tokens for expired.
                .map(clocks::get)
                .toList();

        FakeClock.shift(jumping, Duration.ofDays(days));
        Story story = thumbAndPurge();
        FakeClock.shift(jumping, Duration.ZERO);

        story.check();
        thumbAndPurge().check();
    }

    @Test
    void theCheckerFindsNothingWhileRedisClockJumpsAbout() throws Exception {
        Trial.survive(site, "Redis's clock 3 s and 30 days off", new Workload(100, 150, 150, 1), trial -> {
            for (String offset : List.of("PT3S", "PT-3S", "P30D", "P-30D", "PT0S")) {
                clocks.get("redis").shift(Duration.parse(offset));
                trial.load.purge(3);
                trial.load.awaitSteady();
            }
        });
    }

    /** What a user did and an admin purged, and between which real times the last thumb was given. */
    private record Story(Seeds seeds, Client user, List<Long> kept, Instant lastFrom, Instant lastTo) {
        void check() {
            seeds.awaitChores();
            seeds.site().awaitSynced();
            List<JsonNode> rows = user.all("/api/users/me/thumbs");
            assertThat(ids(rows, "blogId")).isEqualTo(kept);
            assertThat(Instant.parse(rows.get(0).get("thumbedAt").asString()))
                    .isBetween(lastFrom.minus(MARGIN), lastTo.plus(MARGIN));
        }
    }

    /** Thumbs before a purge's {@code since}, between that and the purge, and after the purge. */
    private Story thumbAndPurge() throws InterruptedException {
        List<Long> blogs = seeds.blogs(Site.freshId(), 3);
        Client user = site.newUser();
        thumb(user, blogs.get(0));
        Thread.sleep(MARGIN.toMillis());
        Instant since = Instant.now();
        Thread.sleep(MARGIN.toMillis());
        thumb(user, blogs.get(1));
        await().untilAsserted(() -> site.admin()
                .delete("/api/admin/users/" + user.id() + "/thumbs?since=" + since)
                .expect(202));
        Instant from = Instant.now();
        thumb(user, blogs.get(2));
        return new Story(seeds, user, List.of(blogs.get(2), blogs.get(0)), from, Instant.now());
    }

    private void aLateWriteIsRefused() throws InterruptedException {
        long blog = site.newBlog();
        Client user = site.newUser();
        // With everything cached, the write needs nothing more from the gateway once thumb-service wakes.
        user.state(blog);
        user.state(blog);
        Member service = site.members("thumb-service").get(0);
        service.freeze();
        try {
            user.thumb(blog).expectProblem(503, "outcome_unknown");
        } finally {
            service.resume();
        }
        Thread.sleep(1000);
        await().untilAsserted(() ->
                assertThat(user.state(blog).get("thumbed").isBoolean()).isTrue());
        assertThat(user.state(blog).get("thumbed").asBoolean()).isFalse();
    }

    private static void thumb(Client user, long blog) {
        await().untilAsserted(() -> assertThat(user.thumb(blog).status()).isIn(200, 202));
    }

    private JsonNode clockHealth(String service) {
        return site.actuator(site.members(service).get(0)).get("/health").json().at("/components/clock");
    }
}
