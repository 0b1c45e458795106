package dev.thumbs.executor.xxljob;

import com.xxl.job.core.constant.ExecutorBlockStrategyEnum;
import com.xxl.job.core.log.XxlJobFileAppender;
import com.xxl.job.core.openapi.ExecutorBiz;
import com.xxl.job.core.openapi.model.CallbackRequest;
import com.xxl.job.core.openapi.model.IdleBeatRequest;
import com.xxl.job.core.openapi.model.KillRequest;
import com.xxl.job.core.openapi.model.LogRequest;
import com.xxl.job.core.openapi.model.LogResult;
import com.xxl.job.core.openapi.model.TriggerRequest;
import com.xxl.tool.response.Response;
import dev.thumbs.common.model.Problem;
import dev.thumbs.executor.jobs.Jobs;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the admin may ask of this executor. It replaces xxl-job-core's own implementation, which runs any script that
 * it is sent and queues triggers without bound.
 */
final class Triggers implements ExecutorBiz {

    private static final int MAX_WAITING = 4;

    private final Jobs jobs;
    private final Consumer<CallbackRequest> results;
    private final ExecutorService threads = Executors.newCachedThreadPool(Admins.daemon("xxl-run-"));
    /** For each busy job of the admin, the running trigger and then the waiting ones. */
    private final Map<Integer, Deque<Trigger>> lanes = new HashMap<>();

    Triggers(Jobs jobs, Consumer<CallbackRequest> results) {
        this.jobs = jobs;
        this.results = results;
    }

    @Override
    public Response<String> beat() {
        return Response.ofSuccess();
    }

    @Override
    public synchronized Response<String> idleBeat(IdleBeatRequest request) {
        return lanes.containsKey(request.getJobId()) ? Response.ofFail("The job is running.") : Response.ofSuccess();
    }

    @Override
    public Response<String> run(TriggerRequest request) {
        if (!"BEAN".equals(request.getGlueType())) {
            return Response.ofFail("This executor runs only its own handlers (BEAN), never GLUE code.");
        }
        try {
            Trigger trigger = new Trigger(jobs.named(String.valueOf(request.getExecutorHandler())), request);
            return accept(request.getJobId(), trigger, request.getExecutorBlockStrategy());
        } catch (Problem | IllegalArgumentException e) {
            return Response.ofFail(e.getMessage());
        }
    }

    private synchronized Response<String> accept(int jobId, Trigger trigger, @Nullable String strategy) {
        if (threads.isShutdown()) {
            return Response.ofFail("The executor is shutting down.");
        }
        Deque<Trigger> lane = lanes.get(jobId);
        if (lane == null) {
            Deque<Trigger> fresh = new ArrayDeque<>();
            fresh.add(trigger);
            lanes.put(jobId, fresh);
            threads.execute(() -> work(jobId, fresh, trigger));
            return Response.ofSuccess();
        }
        if (ExecutorBlockStrategyEnum.DISCARD_LATER.name().equals(strategy)) {
            return Response.ofFail("Discarded: an earlier run has not ended.");
        }
        if (lane.size() > MAX_WAITING) {
            return Response.ofFail("Refused: " + MAX_WAITING + " runs of this job are already waiting.");
        }
        if (ExecutorBlockStrategyEnum.COVER_EARLY.name().equals(strategy)) {
            lane.forEach(earlier -> earlier.stop("Stopped for a later run."));
        } else if (lane.stream().skip(1).anyMatch(trigger::doesTheSameAs)) {
            return Response.ofFail("Refused: a run with the same parameter and shard is already waiting.");
        }
        lane.add(trigger);
        return Response.ofSuccess();
    }

    private void work(int jobId, Deque<Trigger> lane, Trigger first) {
        Trigger trigger = first;
        while (trigger != null) {
            CallbackRequest result = trigger.execute(jobs);
            synchronized (this) {
                lane.removeFirst();
                trigger = lane.peekFirst();
                if (trigger == null) {
                    lanes.remove(jobId);
                }
            }
            results.accept(result);
        }
    }

    @Override
    public synchronized Response<String> kill(KillRequest request) {
        Deque<Trigger> lane = lanes.get(request.getJobId());
        if (lane == null) {
            return Response.ofSuccess(); // Lets the admin close the log row of a run that a crash orphaned.
        }
        lane.forEach(trigger -> trigger.stop("Killed from XXL-Job admin."));
        return Response.ofSuccess();
    }

    @Override
    public Response<LogResult> log(LogRequest request) {
        String file = Trigger.logFile(request.getLogDateTim(), request.getLogId());
        return Response.ofSuccess(XxlJobFileAppender.readLog(file, request.getFromLineNum()));
    }

    /** Stops every run and gives it a moment to report. Jobs are safe to cut short. */
    void close() throws InterruptedException {
        synchronized (this) {
            threads.shutdown();
            lanes.values().forEach(lane -> lane.forEach(trigger -> trigger.stop("The executor is shutting down.")));
        }
        threads.awaitTermination(3, TimeUnit.SECONDS);
    }
}
