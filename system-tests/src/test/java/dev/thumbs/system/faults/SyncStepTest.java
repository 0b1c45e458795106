package dev.thumbs.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.checker.Findings;
import dev.thumbs.system.checker.Findings.Kind;
import dev.thumbs.system.checker.Workload;
import dev.thumbs.system.harness.Site;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** An executor dies or sleeps in the middle of the sync; and the checker notices when the sync's guards are gone. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SyncStepTest extends FaultTest {

    private static final String STEPS = "dev.thumbs.executor.sync.SyncSteps";
    private static final String BUCKETS = "dev.thumbs.executor.sync.SealedBuckets";

    private record Place(String type, String method, int visit) {}

    /** Where an executor is when each of the six steps has been done. The last is after one partition of several. */
    private static final List<Place> AFTER_EACH_STEP = List.of(
            new Place(STEPS, "take", 1),
            new Place(BUCKETS, "read", 1),
            new Place(STEPS, "apply", 1),
            new Place(STEPS, "publish", 1),
            new Place(STEPS, "settle", 1),
            new Place(BUCKETS, "settle", 2));

    private final Member executor = site.platform().member("job-executor-1");
    private Site.Change debuggable;

    @BeforeAll
    void allowDebugging() {
        debuggable = Debugger.allow(site, executor.name(), "blog-service");
    }

    @AfterAll
    void restore() {
        debuggable.close();
    }

    @Test
    void anExecutorDiesAtEachStep() throws Exception {
        Trial.survive(site, "an executor killed after each of the six steps", trial -> {
            for (Place place : AFTER_EACH_STEP) {
                try (Debugger debugger = Debugger.attach(site, executor)) {
                    debugger.stopAt(place.type(), place.method(), place.visit());
                    executor.kill();
                }
                trial.revive(List.of(executor));
                trial.awaitCaughtUp(Duration.ofMinutes(1));
            }
        });
    }

    @Test
    void anExecutorThatSleptPastItsLeaseIsRefused() throws Exception {
        Trial.survive(site, "an executor frozen past its lease", trial -> {
            double before = refusals();
            sleepWithAChunkInHand(trial, "apply");
            await().until(() -> refusals() > before);
            trial.note("%.0f stale chunks refused".formatted(refusals() - before));
            sleepWithAChunkInHand(trial, "publish");
        });
    }

    @Test
    void theCheckerFailsWithoutTheFence() throws Exception {
        try (AutoCloseable mutant = Mutant.NO_FENCE.install(site)) {
            Findings findings = Trial.run(
                    site, "MUTANT, must fail: no fence", Workload.moderate(), t -> sleepWithAChunkInHand(t, "apply"));
            assertThat(findings.count(Kind.LOST)).isPositive();
        }
    }

    @Test
    void theCheckerFailsWithDeltasInPlaceOfStates() throws Exception {
        try (AutoCloseable mutant = Mutant.DELTAS.install(site)) {
            Findings findings = Trial.run(
                    site, "MUTANT, must fail: deltas", Workload.moderate(), t -> t.watch(Duration.ofSeconds(3)));
            assertThat(findings.count(Kind.DOUBLED)).isPositive();
        }
    }

    /** The other executor can catch up only once the sleeper's locks have expired. */
    private void sleepWithAChunkInHand(Trial trial, String step) throws Exception {
        try (Debugger debugger = Debugger.attach(site, executor)) {
            debugger.stopAt(STEPS, step, 1);
            trial.watch(Duration.ofSeconds(2));
            trial.awaitCaughtUp(Duration.ofMinutes(1));
        }
        trial.watch(Duration.ofSeconds(2));
    }

    private double refusals() {
        return site.metric(executor.name(), "thumbs_sync_fence_refusals_total", "");
    }
}
