package dev.thumbs.system.faults;

import static dev.thumbs.system.harness.Site.await;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.checker.Checker;
import dev.thumbs.system.checker.Findings;
import dev.thumbs.system.checker.Tally;
import dev.thumbs.system.checker.Workload;
import dev.thumbs.system.harness.Site;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import redis.clients.jedis.Jedis;

/** One fault under the checker's load. The load is steady before and after it, and purges run across it. */
public final class Trial {

    /** Injects a fault, shows that it took effect, and ends it. */
    public interface Fault {
        void inject(Trial trial) throws Exception;
    }

    private static final Path REPORT = Path.of("target", "fault-results.md");

    final Site site;
    public final Checker load;
    private final List<String> notes = new ArrayList<>();

    private Trial(Site site, Checker load) {
        this.site = site;
        this.load = load;
    }

    /** Fails unless every promise held. */
    public static void survive(Site site, String name, Fault fault) throws Exception {
        survive(site, name, Workload.moderate(), fault);
    }

    public static void survive(Site site, String name, Workload workload, Fault fault) throws Exception {
        Findings findings = run(site, name, workload, fault);
        assertThat(findings.examples()).as("%s: %s", name, findings).isEmpty();
    }

    static Findings run(Site site, String name, Workload workload, Fault fault) throws Exception {
        try (Checker load = Checker.start(site, workload)) {
            Trial trial = new Trial(site, load);
            try {
                load.awaitSteady();
                load.purge(3);
                fault.inject(trial);
                load.awaitSteady();
            } catch (Exception | AssertionError e) {
                System.out.println(name + " broke off after " + load.total() + "; " + trial.notes);
                trial.heal(e);
                throw e;
            }
            Findings findings = load.finish();
            trial.report(name, findings);
            return findings;
        }
    }

    /** Adds a figure to the report. */
    public void note(String figure) {
        notes.add(figure);
    }

    Member member(String name) {
        return site.platform().member(name);
    }

    /** Tallies the load for at least this long, and until it has made a hundred writes. */
    Tally watch(Duration time) {
        Tally tally = load.mark();
        await().pollDelay(time).atMost(time.plusMinutes(2)).until(() -> tally.count("write") >= 100);
        return tally;
    }

    /** Kills the processes, lets the load meet their absence, and starts them again. */
    Tally crash(Duration absence, List<Member> victims) {
        victims.forEach(Member::kill);
        Tally tally = watch(absence);
        load.mark();
        revive(victims);
        return tally;
    }

    void revive(List<Member> victims) {
        assertThat(victims).as("the victims are down").noneMatch(Member::isRunning);
        try (Site.Change eased = load.ease()) {
            victims.forEach(Member::launch);
            victims.forEach(Member::awaitHealthy);
        }
    }

    Site.Change freeze(Member victim) {
        victim.freeze();
        return victim::resume;
    }

    long pending() {
        return site.syncStatus().get("pending").longValue();
    }

    /** Waits until all that is pending now has been synced, though the load goes on. */
    void awaitCaughtUp(Duration patience) {
        long asked = System.nanoTime();
        await().atMost(patience)
                .untilAsserted(() -> assertThat(
                                site.syncStatus().get("oldestAgeMillis").longValue())
                        .isLessThan(millisSince(asked)));
    }

    static long millisSince(long nanoTime) {
        return Duration.ofNanos(System.nanoTime() - nanoTime).toMillis();
    }

    /** Leaves the next test a whole platform. */
    private void heal(Throwable failure) {
        try {
            site.platform().members().stream().filter(Member::isRunning).forEach(Member::resume);
            site.platform().up();
        } catch (RuntimeException e) {
            failure.addSuppressed(e);
        }
    }

    private void report(String name, Findings findings) throws Exception {
        notes.add(load.coverage());
        String line = "| %s | %s | %s | %d | %s | %s |%n"
                .formatted(
                        Instant.now().truncatedTo(ChronoUnit.SECONDS),
                        name,
                        servers(),
                        load.total().actions(),
                        findings,
                        String.join("; ", notes));
        System.out.print(line);
        Files.createDirectories(REPORT.getParent());
        Files.writeString(REPORT, line, CREATE, APPEND);
    }

    private String servers() {
        String database = site.sql().sql("SELECT VERSION()").query(String.class).single();
        try (Jedis redis = site.redis()) {
            return "MySQL %s, Redis %s %s"
                    .formatted(
                            database.replaceFirst("(MariaDB).*", "$1"),
                            RedisInfo.field(redis, "redis_version"),
                            RedisInfo.field(redis, "redis_mode"));
        }
    }
}
