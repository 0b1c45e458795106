package dev.thumbs.executor.xxljob;

import com.xxl.job.core.context.XxlJobContext;
import com.xxl.job.core.log.XxlJobFileAppender;
import com.xxl.job.core.openapi.model.CallbackRequest;
import com.xxl.job.core.openapi.model.TriggerRequest;
import dev.thumbs.common.model.Problem;
import dev.thumbs.executor.jobs.Job;
import dev.thumbs.executor.jobs.Jobs;
import dev.thumbs.executor.jobs.Run;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.util.HtmlUtils;

/** One run that the admin asked for: its log file, its time limit and its one result. */
final class Trigger {

    private static final Logger LOG = LoggerFactory.getLogger(Trigger.class);
    private static final int MAX_MESSAGE = 2000;

    private final Job job;
    private final TriggerRequest request;
    private final Run run;
    private @Nullable Thread thread;
    private @Nullable CallbackRequest stopped;

    Trigger(Job job, TriggerRequest request) {
        this.job = job;
        this.request = request;
        String param = Objects.toString(request.getExecutorParams(), "").strip();
        run = new Run(param, request.getBroadcastIndex(), request.getBroadcastTotal(), true, this::log);
    }

    @SuppressWarnings("JavaUtilDate") // xxl-job-core's API
    static String logFile(long triggeredAt, long logId) {
        return XxlJobFileAppender.makeLogFileName(new Date(triggeredAt), logId);
    }

    boolean doesTheSameAs(Trigger other) {
        return job.equals(other.job)
                && run.param().equals(other.run.param())
                && run.shardIndex() == other.run.shardIndex()
                && run.shardTotal() == other.run.shardTotal();
    }

    /** Runs the job on this thread, unless it was stopped while it waited. Never throws. */
    CallbackRequest execute(Jobs jobs) {
        if (!begin()) {
            return end(failure("Never started."));
        }
        try {
            log(job.name() + ", shard " + run.shardIndex() + " of " + run.shardTotal()
                    + (run.param().isEmpty() ? "" : ", parameter: " + run.param()));
            return end(result(XxlJobContext.HANDLE_CODE_SUCCESS, jobs.run(job, run)));
        } catch (InterruptedException e) {
            return end(failure("Interrupted."));
        } catch (Problem e) {
            return end(failure(Jobs.cause(e)));
        } catch (RuntimeException | Error e) {
            LOG.warn("{} failed in run {}", job.name(), request.getLogId(), e);
            return end(failure(Jobs.cause(e)));
        }
    }

    void stop(String reason) {
        stop(failure(reason));
    }

    private synchronized void stop(CallbackRequest result) {
        if (stopped == null) {
            stopped = result;
            if (thread != null) {
                thread.interrupt();
            }
        }
    }

    private synchronized boolean begin() {
        thread = Thread.currentThread();
        int limit = request.getExecutorTimeout();
        if (limit > 0) {
            CallbackRequest late = result(XxlJobContext.HANDLE_CODE_TIMEOUT, "Stopped after its " + limit + " s.");
            CompletableFuture.delayedExecutor(limit, TimeUnit.SECONDS).execute(() -> stop(late));
        }
        return stopped == null;
    }

    /** A run that was stopped counts as stopped, even if the job went on to return: it may have cut its work short. */
    private synchronized CallbackRequest end(CallbackRequest own) {
        thread = null;
        Thread.interrupted(); // The interrupt was meant for this run, and the thread has others to do.
        CallbackRequest result = stopped == null ? own : stopped;
        boolean success = result.getHandleCode() == XxlJobContext.HANDLE_CODE_SUCCESS;
        log((success ? "Done: " : "Failed: ") + HtmlUtils.htmlUnescape(result.getHandleMsg()));
        return result;
    }

    private CallbackRequest failure(String message) {
        return result(XxlJobContext.HANDLE_CODE_FAIL, message);
    }

    /** The admin's pages show this message as HTML. */
    private CallbackRequest result(int code, String message) {
        String text = message.length() > MAX_MESSAGE ? message.substring(0, MAX_MESSAGE) + "..." : message;
        return new CallbackRequest(request.getLogId(), request.getLogDateTime(), code, HtmlUtils.htmlEscape(text));
    }

    /** The admin escapes log text itself, except for a few tags, which the space after {@code <} disarms. */
    private void log(String text) {
        String line = Jobs.oneLine(text).replaceAll("<(?=\\S)", "< ");
        try {
            String file = logFile(request.getLogDateTime(), request.getLogId());
            XxlJobFileAppender.appendLog(file, Instant.now().truncatedTo(ChronoUnit.MILLIS) + " " + line);
        } catch (RuntimeException e) { // A full disk must not stop the sync.
            LOG.warn("Can't write the log of run {} ({}): {}", request.getLogId(), Jobs.cause(e), line);
        }
    }
}
