package dev.thumbs.executor.takeover;

import dev.thumbs.executor.jobs.Job;
import dev.thumbs.executor.jobs.Run;
import dev.thumbs.executor.jobs.RunListener;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Gives each run of XXL-Job admin or the timer a lease, which tells all executors that its work is being done. */
@Component
class ScheduledRunLeases implements RunListener {

    private final LeaseStore store;

    ScheduledRunLeases(LeaseStore store) {
        this.store = store;
    }

    @Override
    public Started started(Job job, Run run) {
        Optional<Schedule> schedule = Schedule.of(job);
        // With a parameter, a run may do only a part of the job, or be refused.
        if (schedule.isEmpty() || !run.param().isEmpty()) {
            return stopped -> {};
        }
        List<Integer> partitions =
                store.allPartitions().stream().filter(run::owns).toList();
        return Lease.forScheduledRun(store, schedule.get(), partitions);
    }
}
