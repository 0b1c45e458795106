package dev.thumbs.system.bench.scenarios;

import dev.thumbs.common.drops.Claim;
import dev.thumbs.common.drops.Tickets;
import dev.thumbs.deploy.platform.Secret;
import dev.thumbs.system.bench.load.Catalog;
import dev.thumbs.system.bench.load.Crowd;
import dev.thumbs.system.bench.load.Load;
import dev.thumbs.system.bench.load.Population;
import dev.thumbs.system.bench.load.Sequence;
import dev.thumbs.system.bench.load.Wrk;
import dev.thumbs.system.bench.sides.Ours;
import dev.thumbs.system.bench.sides.Run;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The whole crowd claims one drop, then the next, and every claim is granted and stored: the costly case, as refusals
 * come from memory. The tickets are signed here, so the figure is for the claim route alone.
 */
final class Claims {

    private static final Duration LIFE = Duration.ofHours(1);
    private static final int MAX_STOCK = 1_000_000;

    private Claims() {}

    static void measure(Session session) throws Exception {
        double peak = session.peak(session.ours);
        if (session.isFirst("claims") && session.sizes.warmUpSeconds > 0) {
            race(session, peak); // The warm-up on thumbs has compiled little of this path.
            race(session, peak);
        }
        Rates.reportRate(session, "Claims on one drop", race(session, peak), peak);
    }

    private static Run race(Session session, double peak) throws Exception {
        Ours ours = session.ours;
        Catalog blog = ours.newCatalog(1);
        List<String> users = ours.crowd().credentials();
        users = users.subList(0, Math.min(users.size(), MAX_STOCK));
        List<String> requests = new ArrayList<>();
        while (requests.size() < peak * session.sizes.seconds) {
            addClaims(ours, newDrop(ours, blog, users.size()), users, requests);
        }
        // Each "credential" is a whole request, as the ticket differs by user.
        Load load = Load.closed(List.of("<who>"), Session.CONNECTIONS, session.sizes.seconds);
        Wrk wrk = new Wrk(ours.platform().url(), "\"status\":\"held\"", "\"items\"");
        Run run = ours.measure(wrk, load, new Crowd(requests, Sequence.viral(requests.size())), blog);
        long stored = ours.store().exactClaims(blog.id(0));
        if (stored < run.tally().writes() || stored > run.tally().pairs()) {
            throw new IllegalStateException(run.tally().writes() + " claims were granted, and " + stored + " stored");
        }
        return run;
    }

    private static long newDrop(Ours ours, Catalog blog, int stock) throws Exception {
        Instant now = Instant.now();
        Map<String, Object> terms = Map.of(
                "title", "Benchmark",
                "stock", stock,
                "opensAt", now.minus(LIFE),
                "closesAt", now.plus(LIFE),
                "holdSeconds", Duration.ofDays(7).toSeconds());
        return ours.http()
                .json(
                        "POST",
                        "/api/blogs/" + blog.id(0) + "/drops",
                        ours.credentials().admin(),
                        terms)
                .required("id")
                .asLong();
    }

    private static void addClaims(Ours ours, long dropId, List<String> users, List<String> requests) {
        Tickets tickets = new Tickets(ours.platform().secret(Secret.SERVICE));
        long validUntil = Instant.now().plus(LIFE).toEpochMilli();
        String head = Load.head("POST", "/api/drops/" + dropId + "/claims");
        for (int user = 0; user < users.size(); user++) {
            String ticket = tickets.issue(new Claim.Key(dropId, Population.userId(user)), validUntil);
            String body = "{\"ticket\":\"" + ticket + "\"}";
            requests.add(head.replace("<who>", users.get(user)) + "Content-Type: application/json\r\nContent-Length: "
                    + body.length() + "\r\n\r\n" + body);
        }
    }
}
