package dev.thumbs.executor.jobs;

import dev.thumbs.common.model.Problem;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * One run of a {@link Job}.
 *
 * @param param the operator's parameter, stripped; empty if there is none
 * @param scheduled false for the admin route, which wants one pass; else true, and a slice job keeps going until its
 *     slice ends
 * @param log takes lines for the run's log
 * @param partitions those that the run is to work on. A run that was taken over loses them when the scheduler is back
 */
public record Run(
        String param,
        int shardIndex,
        int shardTotal,
        boolean scheduled,
        Consumer<String> log,
        IntPredicate partitions) {

    public Run {
        if (shardIndex < 0 || shardIndex >= shardTotal) {
            throw new IllegalArgumentException("There is no shard " + shardIndex + " of " + shardTotal + ".");
        }
    }

    /** A run over all partitions of its shard. */
    public Run(String param, int shardIndex, int shardTotal, boolean scheduled, Consumer<String> log) {
        this(param, shardIndex, shardTotal, scheduled, log, new Peers.Shard(shardIndex, shardTotal)::has);
    }

    /** For a job that takes none. */
    public void refuseParam() {
        if (!param.isEmpty()) {
            throw badParam("This job takes no parameter.");
        }
    }

    public static Problem badParam(String whatIsTaken) {
        return Problem.badRequest("invalid_job_param", whatIsTaken);
    }

    public boolean owns(int partition) {
        return partitions.test(partition);
    }
}
