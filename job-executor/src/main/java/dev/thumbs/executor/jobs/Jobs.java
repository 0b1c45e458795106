package dev.thumbs.executor.jobs;

import dev.thumbs.common.model.Problem;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;

/** The only code that this executor will run for anyone: its own jobs, by name. */
@Component
public class Jobs {

    private final Map<String, Job> byName = new TreeMap<>();
    private final MeterRegistry meters;

    Jobs(List<Job> jobs, MeterRegistry meters) {
        this.meters = meters;
        for (Job job : jobs) {
            if (byName.put(job.name(), job) != null) {
                throw new IllegalStateException("Two jobs are named " + job.name());
            }
            // An alert on an increase needs these series to exist before the first run.
            runs(job, "failure");
            runs(job, "success");
        }
    }

    public Collection<Job> all() {
        return List.copyOf(byName.values());
    }

    public Job named(String name) {
        Job job = byName.get(name);
        if (job == null) {
            String known = String.join(", ", byName.keySet());
            throw new Problem(404, "job_not_found", "There is no such job. The jobs are " + known + ".");
        }
        return job;
    }

    /** Runs the job on this thread, and records how long it took and how it ended. */
    public String run(Job job, Run run) throws InterruptedException {
        Timer.Sample sample = Timer.start(meters);
        String outcome = "failure";
        try {
            String summary = job.run(run);
            outcome = "success";
            return summary;
        } catch (InterruptedException e) {
            outcome = "stopped";
            throw e;
        } finally {
            sample.stop(runs(job, Thread.currentThread().isInterrupted() ? "stopped" : outcome));
        }
    }

    /** Why a run failed, in one line for an operator. */
    public static String cause(Throwable failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        Throwable root = NestedExceptionUtils.getMostSpecificCause(failure);
        boolean toldAlready = root.equals(failure) || message.contains(String.valueOf(root.getMessage()));
        return oneLine(toldAlready ? message : message + " (" + root + ")");
    }

    /** Keeps a parameter or a stored value from forging log lines or steering a terminal. */
    public static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", " ");
    }

    private Timer runs(Job job, String outcome) {
        return meters.timer("thumbs.job.runs", "handler", job.name(), "outcome", outcome);
    }
}
