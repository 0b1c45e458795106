package dev.thumbs.executor.reconcile;

import dev.thumbs.common.model.Problem;
import dev.thumbs.executor.jobs.Job;
import dev.thumbs.executor.jobs.Run;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Looks for what should never happen: a count that differs from its rows, or a cache that differs from MySQL. */
@Component
class Reconcile implements Job {

    private static final String REPAIR = "repair";

    private final List<Check> checks;
    private final MeterRegistry meters;

    Reconcile(List<Check> checks, MeterRegistry meters) {
        this.checks = checks;
        this.meters = meters;
        for (Check check : checks) {
            meters.counter(Inspection.DRIFT, "kind", check.kind());
            meters.counter(Inspection.REPAIRS, "kind", check.kind());
        }
    }

    @Override
    public String name() {
        return "reconcile";
    }

    @Override
    public Optional<Duration> period() {
        return Optional.of(Duration.ofDays(1));
    }

    @Override
    public String run(Run run) throws InterruptedException {
        boolean repairing = run.param().equals(REPAIR);
        if (!repairing && !run.param().isEmpty()) {
            throw Run.badParam("reconcile takes nothing, or the word " + REPAIR + ".");
        }
        List<Inspection> inspections = new ArrayList<>();
        for (Check check : checks) {
            Inspection inspection = new Inspection(check.kind(), run, repairing, meters);
            check.run(inspection);
            run.log().accept("Checked " + inspection.summary());
            inspections.add(inspection);
        }
        String summary = inspections.stream().map(Inspection::summary).collect(Collectors.joining(", "));
        Optional<Inspection> wrong =
                inspections.stream().filter(done -> done.drifts() > 0).findFirst();
        if (wrong.isPresent() && !repairing) {
            throw new Problem(
                    409,
                    "drift_found",
                    "Checked %s. First: %s. The parameter '%s' sets this right."
                            .formatted(summary, wrong.get().firstDrift(), REPAIR));
        }
        return "checked " + summary + (wrong.isEmpty() ? "; no drift" : "");
    }
}
