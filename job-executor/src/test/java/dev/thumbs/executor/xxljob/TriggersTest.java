package dev.thumbs.executor.xxljob;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.xxl.job.core.log.XxlJobFileAppender;
import com.xxl.job.core.openapi.model.CallbackRequest;
import com.xxl.job.core.openapi.model.KillRequest;
import com.xxl.job.core.openapi.model.LogRequest;
import com.xxl.job.core.openapi.model.TriggerRequest;
import dev.thumbs.executor.jobs.TestJob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TriggersTest {

    private static final long NOW = 1_800_000_000_000L;

    private final Semaphore started = new Semaphore(0);
    private final Semaphore mayEnd = new Semaphore(0);
    private final BlockingQueue<CallbackRequest> results = new LinkedBlockingQueue<>();
    private final Triggers triggers = new Triggers(
            TestJob.jobs(new TestJob("echo", Optional.empty(), run -> {
                started.release();
                mayEnd.acquire();
                run.log().accept(run.param());
                return run.param();
            })),
            results::add);
    private long lastLogId;

    @BeforeEach
    void keepLogsIn(@TempDir Path folder) throws IOException {
        XxlJobFileAppender.initLogPath(folder.toString());
    }

    @AfterEach
    void close() throws InterruptedException {
        triggers.close();
    }

    @Test
    void slicesDoNotPileUpBehindAStuckRun() throws InterruptedException {
        assertThat(accepts("")).isTrue();
        assertThat(accepts("")).isTrue();
        assertThat(accepts("")).as("a second identical waiter").isFalse();
        assertThat(accepts("a") && accepts("b") && accepts("c")).isTrue();
        assertThat(accepts("d")).as("a fifth waiter").isFalse();

        mayEnd.release(5);
        for (String param : new String[] {"", "", "a", "b", "c"}) {
            assertThat(next().getHandleMsg()).isEqualTo(param);
        }
    }

    @Test
    void aKillEndsTheRunningAndTheWaitingRunButNotTheNext() throws InterruptedException {
        assertThat(accepts("running") && accepts("waiting")).isTrue();
        started.acquire();
        triggers.kill(new KillRequest(1));

        assertThat(next().getHandleMsg()).contains("Killed");
        assertThat(next().getHandleCode()).isEqualTo(500);
        assertThat(started.availablePermits()).isZero();
        mayEnd.release();
        assertThat(accepts("next")).isTrue();
        assertThat(next().getHandleCode()).isEqualTo(200);
    }

    @Test
    void theAdminsBlockStrategiesAndTimeLimitApply() throws InterruptedException {
        assertThat(accepts("first")).isTrue();
        TriggerRequest later = request("later");
        later.setExecutorBlockStrategy("DISCARD_LATER");
        assertThat(triggers.run(later).isSuccess()).isFalse();

        later.setExecutorBlockStrategy("COVER_EARLY");
        later.setExecutorTimeout(1);
        assertThat(triggers.run(later).isSuccess()).isTrue();
        assertThat(next().getHandleMsg()).contains("later run");
        assertThat(next().getHandleCode()).isEqualTo(502);
    }

    @Test
    void textStaysTextInTheResultAndTheLog() throws InterruptedException {
        mayEnd.release();
        assertThat(accepts("<b>赞</b>\nDone: forged")).isTrue();

        assertThat(next().getHandleMsg()).startsWith("&lt;b&gt;赞");
        String log = triggers.log(new LogRequest(NOW, lastLogId, 1)).getData().getLogContent();
        assertThat(log).contains("赞").doesNotContain("<b>", "</b>");
        assertThat(log.lines()).hasSize(3);
    }

    @Test
    void aShutdownReportsItsRunsAndTakesNoMore() throws InterruptedException {
        assertThat(accepts("")).isTrue();
        triggers.close();

        assertThat(next().getHandleMsg()).contains("shutting down");
        assertThat(accepts("")).isFalse();
    }

    private boolean accepts(String param) {
        return triggers.run(request(param)).isSuccess();
    }

    private TriggerRequest request(String param) {
        TriggerRequest request = new TriggerRequest();
        request.setJobId(1);
        request.setGlueType("BEAN");
        request.setExecutorHandler("echo");
        request.setExecutorParams(param);
        request.setLogId(++lastLogId);
        request.setLogDateTime(NOW);
        request.setBroadcastTotal(1);
        return request;
    }

    private CallbackRequest next() throws InterruptedException {
        CallbackRequest result = results.poll(60, SECONDS);
        assertThat(result).isNotNull();
        return result;
    }
}
