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
    private final RunListener listener;

    Jobs(List<Job> jobs, MeterRegistry meters, RunListener listener) {
        this.listener = listener;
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

    /** Runs the job on this thread, for XXL-Job admin, the timer or an operator. */
    public String run(Job job, Run run) throws InterruptedException {
        return run(job, run, run.scheduled() ? listener.started(job, run) : stopped -> {});
    }

    /** Runs the job on this thread, records how long it took and how it ended, and tells {@code started}. */
    public String run(Job job, Run run, RunListener.Started started) throws InterruptedException {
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
            String ending = Thread.currentThread().isInterrupted() ? "stopped" : outcome;
            sample.stop(runs(job, ending));
            started.ended(ending.equals("stopped"));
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
