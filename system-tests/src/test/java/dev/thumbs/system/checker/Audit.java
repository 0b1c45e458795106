package dev.thumbs.system.checker;

import static dev.thumbs.system.harness.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.common.model.Ids;
import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.checker.Findings.Kind;
import dev.thumbs.system.checker.Wire.Answer;
import dev.thumbs.system.harness.Site;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionTimeoutException;
import org.springframework.jdbc.core.RowCallbackHandler;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import redis.clients.jedis.Jedis;
import tools.jackson.databind.JsonNode;

/** After the load: compares Redis, the rows, the stored counts and the API with the users' histories. */
final class Audit {

    private static final int IDS_A_READ = 100;

    private final Site site;
    private final Cast cast;
    private final Findings findings;
    private final Set<Integer> deleted;

    Audit(Site site, Cast cast, Findings findings, Set<Integer> deleted) {
        this.site = site;
        this.cast = cast;
        this.findings = findings;
        this.deleted = deleted;
    }

    /** Waits, without helping, for the platform to finish its work. What it never finishes is stranded. */
    void awaitQuiet() {
        findings.add(Kind.STRANDED, settle(this::waitingInRedis), "entries left in Redis");
        findings.add(
                Kind.STRANDED,
                settle(() -> site.admin().get("/api/admin/chores").items().size()),
                "chores");
        findings.add(Kind.STRANDED, settle(this::rowsOfDeletedBlogs), "rows of deleted blogs");
        findings.add(
                Kind.STRANDED, settle(() -> site.syncStatus().get("pending").asLong()), "entries pending");
    }

    Rows compare(List<Actor> actors) {
        Rows rows = Rows.read(site.sql(), cast);
        for (Actor actor : actors) {
            compareRows(actor, rows);
        }
        long[] counts = rows.countsByBlog(cast.blogs());
        compareStoredCounts(counts);
        findings.add(Kind.DOUBLED, settle(() -> totalsOff(counts)), "authors' totals differ from the rows");
        findings.add(Kind.WRONG, settle(() -> servedCountsOff(counts)), "served counts differ from the rows");
        Flux.fromIterable(actors)
                .filter(actor -> !actor.history.isErased())
                .flatMap(actor -> compareOwnView(actor, rows, counts), 32)
                .blockLast();
        return rows;
    }

    private void compareRows(Actor actor, Rows rows) {
        for (int blog = 0; blog < cast.blogs(); blog++) {
            boolean row = rows.of(actor.user).get(blog);
            if (!deleted.contains(blog) && !actor.history.allowsAtEnd(blog, row)) {
                findings.add(
                        Kind.LOST, cast.pair(actor.user, blog) + (row ? " has a row it should not" : " lacks its row"));
            }
        }
    }

    private void compareStoredCounts(long[] counts) {
        Map<Integer, Long> stored = new HashMap<>();
        site.sql()
                .sql("SELECT blog_id, thumbs FROM blog_count WHERE blog_id BETWEEN ? AND ?")
                .params(cast.blogId(0), cast.blogId(cast.blogs() - 1))
                .query((RowCallbackHandler) row -> stored.put(cast.blog(row.getLong(1)), row.getLong(2)));
        for (int blog : liveBlogs()) {
            long count = stored.getOrDefault(blog, 0L);
            findings.add(
                    Kind.DOUBLED,
                    Math.abs(count - counts[blog]),
                    "blog %d stores %d for %d rows".formatted(cast.blogId(blog), count, counts[blog]));
        }
    }

    private long totalsOff(long[] counts) {
        Map<Long, Long> totals = Arrays.stream(liveBlogs())
                .boxed()
                .collect(Collectors.groupingBy(cast::authorId, Collectors.summingLong(blog -> counts[blog])));
        long off = 0;
        for (Map.Entry<Long, Long> total : totals.entrySet()) {
            JsonNode author =
                    site.admin().get("/api/users/" + total.getKey()).expect(200).json();
            off += Math.abs(author.required("thumbsReceived").longValue() - total.getValue());
        }
        return off;
    }

    /** The number of blogs whose count, as someone who thumbed none sees it, is not their rows. */
    private long servedCountsOff(long[] counts) {
        long right = 0;
        for (int[] blogs : inReads(liveBlogs())) {
            for (JsonNode item : site.admin()
                    .get("/api/thumbs?blogIds=" + cast.blogIds(blogs))
                    .items()) {
                right += item.required("count").asLong(-1) == counts[blogOf(item)] ? 1 : 0;
            }
        }
        return liveBlogs().length - right;
    }

    private Mono<Void> compareOwnView(Actor actor, Rows rows, long[] counts) {
        return Flux.fromIterable(inReads(actor.history.touchedBlogs()))
                .concatMap(blogs -> Mono.defer(() -> actor.read(blogs))
                        .filter(answer ->
                                answer.status() == 200 && !answer.body().contains("null"))
                        .repeatWhenEmpty(30, tries -> tries.delayElements(Duration.ofSeconds(1))))
                .map(Answer::json)
                .flatMapIterable(body -> body.required("items"))
                .doOnNext(item -> {
                    int blog = blogOf(item);
                    boolean row = rows.of(actor.user).get(blog);
                    if (item.get("thumbed").booleanValue() != row
                            || item.get("count").longValue() != counts[blog]) {
                        findings.add(
                                Kind.WRONG,
                                "%s reads %s; MySQL has %b and %d"
                                        .formatted(cast.pair(actor.user, blog), item, row, counts[blog]));
                    }
                })
                .then();
    }

    /** Asks Redis itself, so that a status route that is wrong can't hide anything. */
    private long waitingInRedis() {
        long waiting = 0;
        for (Member master : site.platform().redisMasters()) {
            try (Jedis redis = site.redis(master)) {
                for (String bucket : List.of("open", "sealed")) {
                    waiting += redis.keys("*}:" + bucket).stream()
                            .mapToLong(redis::zcard)
                            .sum();
                }
                waiting += redis.keys("*}:aside").stream()
                        .flatMap(key -> redis.hkeys(key).stream())
                        .filter(this::isOurs)
                        .count();
            }
        }
        return waiting;
    }

    private boolean isOurs(String entry) {
        return cast.hasUser(Ids.parseOrZero(entry, 0, entry.indexOf(':')));
    }

    private long rowsOfDeletedBlogs() {
        return deleted.stream().mapToLong(blog -> site.rows(cast.blogId(blog))).sum();
    }

    /** Waits for an amount to reach zero, and answers what is left of it. A finding already made cuts the wait short. */
    private long settle(LongSupplier amount) {
        AtomicLong left = new AtomicLong(-1);
        try {
            await().atMost(Duration.ofSeconds(findings.examples().isEmpty() ? 90 : 5))
                    .untilAsserted(() -> {
                        left.set(amount.getAsLong());
                        assertThat(left).hasValue(0);
                    });
        } catch (ConditionTimeoutException e) {
            if (left.get() < 0) {
                throw e;
            }
        }
        return left.get();
    }

    private int[] liveBlogs() {
        return IntStream.range(0, cast.blogs())
                .filter(blog -> !deleted.contains(blog))
                .toArray();
    }

    private static List<int[]> inReads(int[] blogs) {
        List<int[]> reads = new ArrayList<>();
        for (int from = 0; from < blogs.length; from += IDS_A_READ) {
            reads.add(Arrays.copyOfRange(blogs, from, Math.min(blogs.length, from + IDS_A_READ)));
        }
        return reads;
    }

    private int blogOf(JsonNode item) {
        return cast.blog(Long.parseLong(item.required("blogId").stringValue()));
    }
}
