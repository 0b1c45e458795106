package dev.thumbs.deploy.transfer;

import dev.thumbs.deploy.api.Api;
import dev.thumbs.deploy.api.ApiException;
import dev.thumbs.deploy.platform.PlatformException;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** The platform, for a job that may take hours: it waits for the sync, and rides out restarts. */
final class Remote {

    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final Set<Integer> PASSING = Set.of(0, 429, 500, 502, 503, 504);
    private static final String SYNC = "/api/admin/sync";
    private static final int RETRY_MILLIS = 1_000;
    private static final int POLL_MILLIS = 50;

    private final Api api;
    private final Progress progress;

    /** A wrong address or token fails here, at once. */
    Remote(Api api, Progress progress) {
        this.api = api;
        this.progress = progress;
        api.get(SYNC);
    }

    /** Repeats a request, which must be idempotent, while its failure may pass. */
    JsonNode call(Function<Api, JsonNode> request) throws InterruptedException {
        Instant limit = Instant.now().plus(PATIENCE);
        while (true) {
            try {
                return request.apply(api);
            } catch (ApiException e) {
                if (!PASSING.contains(e.status()) || Instant.now().isAfter(limit)) {
                    throw e;
                }
                progress.say("Trying again: " + e.getMessage());
                Thread.sleep(RETRY_MILLIS);
            }
        }
    }

    void awaitBacklogBelow(long changes) throws InterruptedException {
        await((sync, waited) -> pending(sync) < changes);
    }

    /** Waits until everything accepted so far is in MySQL. Live traffic may keep the backlog from ever being empty. */
    void awaitSynced() throws InterruptedException {
        await((sync, waited) ->
                pending(sync) == 0 || sync.required("oldestAgeMillis").asLong() < waited.toMillis());
    }

    /** The goal is given the sync's status, and how long the wait had lasted before that was asked for. */
    private void await(BiPredicate<JsonNode, Duration> goal) throws InterruptedException {
        long began = System.nanoTime();
        while (true) {
            Duration waited = Duration.ofNanos(System.nanoTime() - began);
            JsonNode sync = call(platform -> platform.get(SYNC));
            // The figures leave out the partitions that could not be read.
            boolean whole = sync.path("unreachable").isEmpty();
            if (whole && goal.test(sync, waited)) {
                return;
            }
            if (waited.compareTo(PATIENCE) > 0) {
                throw new PlatformException(
                        !whole
                                ? "Redis can't be reached for the partitions " + sync.get("unreachable")
                                : "the sync is paused or behind: %,d changes still wait after %d minutes"
                                        .formatted(pending(sync), PATIENCE.toMinutes()));
            }
            progress.say("Waiting for the sync, which has %,d changes to go".formatted(pending(sync)));
            Thread.sleep(POLL_MILLIS);
        }
    }

    private static long pending(JsonNode sync) {
        return sync.required("pending").asLong();
    }
}
