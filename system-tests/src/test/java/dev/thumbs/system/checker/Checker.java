package dev.thumbs.system.checker;

import static dev.thumbs.system.harness.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.common.api.AskBatch;
import dev.thumbs.system.checker.Findings.Kind;
import dev.thumbs.system.checker.Wire.Answer;
import dev.thumbs.system.harness.Site;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import reactor.core.publisher.Mono;

/**
 * Users who thumb, unthumb and read through the gateway while a test injects faults. Each answer is judged as it
 * arrives ({@link History}), stored counts and the change feed are watched meanwhile ({@link Watch}), and
 * {@link #finish} compares the end state with all that was answered ({@link Audit}).
 */
public final class Checker implements AutoCloseable {

    /** A write whose connection broke can land until its deadline, so its user must not act again sooner. */
    private static final Duration LATE_WRITE = Duration.ofMillis(AskBatch.DEADLINE_MILLIS + AskBatch.SKEW_MILLIS);

    private static final int BLOGS_A_CALL = 1000;
    private static final int FEW_USERS = 25;

    private final Site site;
    private final Workload workload;
    private final Cast cast;
    private final Wire wire;
    private final Moderator moderator;
    private final Findings findings = new Findings();
    private final List<Actor> actors = new CopyOnWriteArrayList<>();
    private final Set<Integer> deleted = ConcurrentHashMap.newKeySet();
    private final AtomicInteger inFlight = new AtomicInteger();
    private final Tally total = new Tally();
    private final Watch watch;
    private final Audit audit;

    private volatile Tally recent = new Tally();
    private volatile boolean eased;
    private volatile boolean held;
    private volatile boolean stopped;

    private Checker(Site site, Workload workload) {
        this.site = site;
        this.workload = workload;
        cast = Cast.fresh(workload.blogs());
        wire = new Wire(site.url());
        moderator = new Moderator(cast, wire, site.admin().token());
        watch = new Watch(site, cast, findings, deleted);
        audit = new Audit(site, cast, findings, deleted);
    }

    /** Creates the run's blogs and starts its users. */
    public static Checker start(Site site, Workload workload) {
        Checker checker = new Checker(site, workload);
        try {
            checker.createBlogs();
            checker.watch.start();
            checker.admit(workload.users());
        } catch (RuntimeException | AssertionError e) {
            checker.close();
            throw e;
        }
        return checker;
    }

    /** Starts users whom the platform has never seen, and tallies their answers apart as well. */
    public Tally admit(int users) {
        Tally theirs = new Tally();
        int first = actors.size();
        for (int user = first; user < first + users; user++) {
            History history = new History(user, cast, findings, deleted::contains);
            Actor actor = new Actor(user, site.user(cast.userId(user)).token(), cast, wire, history, workload.seed());
            actors.add(actor);
            rest(actor, theirs);
        }
        return theirs;
    }

    /** Has an admin purge or erase this many users, who go on acting meanwhile; see {@link Moderator}. */
    public void purge(int users) {
        moderator.want(users);
    }

    /** Deletes the blog that every user thumbs, and answers its id. */
    public long deleteViralBlog() {
        deleted.add(Cast.VIRAL);
        site.admin().delete("/api/blogs/" + viralBlog()).expect(204);
        return viralBlog();
    }

    public long viralBlog() {
        return cast.blogId(Cast.VIRAL);
    }

    public Tally total() {
        return total;
    }

    /** Starts a tally of the actions that begin from now until the next call. */
    public Tally mark() {
        Tally tally = new Tally();
        recent = tally;
        return tally;
    }

    /** Waits until a stretch of writes has all been answered in full. */
    public void awaitSteady() {
        await().untilAsserted(() -> {
            Tally stretch = mark();
            await().until(() -> stretch.count("write") >= 300);
            assertThat(stretch.count("write 200") + stretch.count("write 404"))
                    .as("200s in %s", stretch)
                    .isEqualTo(stretch.count("write"));
        });
    }

    /** Holds all but a few users, which leaves a starting JVM the CPU. */
    public Site.Change ease() {
        eased = true;
        return () -> eased = false;
    }

    /** Lets the actions under way end, and starts no more until the change is closed. */
    public Site.Change hold() {
        held = true;
        await().until(() -> inFlight.get() == 0);
        return () -> held = false;
    }

    /** Ends the load, waits for the sync, and answers everything that the run found. */
    public Findings finish() {
        await().until(moderator::isDone);
        stopped = true;
        await().until(() -> inFlight.get() == 0);
        audit.awaitQuiet();
        Rows rows = audit.compare(actors);
        watch.finish(rows);
        return findings;
    }

    /** How much was checked, beyond the answers. */
    public String coverage() {
        return moderator + ", " + watch;
    }

    @Override
    public void close() {
        stopped = true;
        watch.close();
        wire.close();
    }

    private void createBlogs() {
        for (int from = 0; from < cast.blogs(); from += BLOGS_A_CALL) {
            List<Map<String, String>> blogs = IntStream.range(from, Math.min(cast.blogs(), from + BLOGS_A_CALL))
                    .mapToObj(blog -> Map.of("id", "" + cast.blogId(blog), "authorId", "" + cast.authorId(blog)))
                    .toList();
            site.admin().post("/api/admin/blogs", blogs).expect(200);
        }
    }

    private void rest(Actor actor, Tally group) {
        if (!stopped) {
            double fraction = moderator.isBusyWith(actor.user) ? 0 : actor.nextFraction();
            wire.later(workload.pause(fraction), () -> act(actor, group));
        }
    }

    private void act(Actor actor, Tally group) {
        inFlight.incrementAndGet(); // Before the flags are read, so that whoever set one sees this action.
        boolean idle = held || stopped || (eased && actor.user >= FEW_USERS);
        Mono<Void> action = idle ? Mono.empty() : perform(actor, group);
        action.doFinally(signal -> inFlight.decrementAndGet())
                .subscribe(none -> {}, bug -> findings.add(Kind.WRONG, "an answer was unreadable: " + bug), () -> {
                    if (!actor.history.isErased() || moderator.isBusyWith(actor.user)) {
                        rest(actor, group);
                    }
                });
    }

    private Mono<Void> perform(Actor actor, Tally group) {
        Tally stretch = recent;
        long begun = System.nanoTime();
        return actor.act().flatMap(outcome -> {
            String label = outcome.kind() + " " + outcome.answer().label();
            long took = System.nanoTime() - begun;
            if (!actor.history.isErased()) {
                List.of(total, stretch, group).forEach(tally -> tally.add(label, took));
            }
            if (outcome.answer().status() == Answer.NONE) {
                return Mono.delay(LATE_WRITE).then();
            }
            return moderator.after(actor);
        });
    }
}
