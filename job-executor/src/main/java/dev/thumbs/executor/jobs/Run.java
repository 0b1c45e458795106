package dev.thumbs.executor.jobs;

import dev.thumbs.common.model.Problem;
import java.util.function.Consumer;

/**
 * One run of a {@link Job}.
 *
 * @param param the operator's parameter, stripped; empty if there is none
 * @param scheduled true for XXL-Job's and the timer's runs, in which a slice job keeps going until its slice ends;
 *     false for the admin route, which wants one pass
 * @param log takes lines for the run's log
 */
public record Run(String param, int shardIndex, int shardTotal, boolean scheduled, Consumer<String> log) {

    public Run {
        if (shardIndex < 0 || shardIndex >= shardTotal) {
            throw new IllegalArgumentException("There is no shard " + shardIndex + " of " + shardTotal + ".");
        }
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
        return partition % shardTotal == shardIndex;
    }
}
