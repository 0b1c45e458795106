package dev.thumbs.executor.jobs;

import dev.thumbs.common.api.AdminAction;
import dev.thumbs.common.client.Ledger;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Runs a job once, over all shards, for an operator who waits for the result. */
@RestController
class JobController {

    private static final Logger LOG = LoggerFactory.getLogger(JobController.class);
    private static final int MAX_LINES = 1000;

    private final Jobs jobs;
    private final Ledger ledger;
    private final Set<Thread> running = ConcurrentHashMap.newKeySet();

    JobController(Jobs jobs, Ledger ledger) {
        this.ledger = ledger;
        this.jobs = jobs;
    }

    /** A finished run, with the first lines of its log. The executor's own log has them all. */
    record Finished(String job, String result, List<String> log) {}

    @PostMapping("/api/admin/jobs/{name}")
    Finished run(Caller caller, @PathVariable String name, @RequestParam(defaultValue = "") String param) {
        Job job = jobs.named(name);
        String command = Jobs.oneLine(job.name() + " " + param).strip();
        ledger.audit(new AdminAction(caller.userId(), AdminAction.Kind.RUN_JOB, 0, command));
        List<String> lines = new CopyOnWriteArrayList<>();
        Run run = new Run(param.strip(), 0, 1, false, text -> {
            String line = Jobs.oneLine(text);
            LOG.info("{}: {}", job.name(), line);
            if (lines.size() < MAX_LINES) {
                lines.add(line);
            }
        });
        running.add(Thread.currentThread());
        try {
            return new Finished(job.name(), jobs.run(job, run), lines);
        } catch (InterruptedException e) {
            throw Problem.unavailable("job_stopped", "The executor is shutting down. Run the job again.");
        } catch (Problem e) {
            throw e;
        } catch (RuntimeException e) {
            LOG.warn("{} failed", job.name(), e);
            throw new Problem(500, "job_failed", Jobs.cause(e));
        } finally {
            running.remove(Thread.currentThread());
        }
    }

    /** A graceful shutdown waits for requests, and a job can take an hour. */
    @EventListener(ContextClosedEvent.class)
    void stopRuns() {
        running.forEach(Thread::interrupt);
    }
}
