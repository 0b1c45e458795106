package dev.thumbs.executor.xxljob;

import com.xxl.job.core.constant.Const;
import com.xxl.job.core.constant.RegistType;
import com.xxl.job.core.openapi.AdminBiz;
import com.xxl.job.core.openapi.model.CallbackRequest;
import com.xxl.job.core.openapi.model.RegistryRequest;
import com.xxl.tool.http.HttpTool;
import com.xxl.tool.response.Response;
import dev.thumbs.executor.jobs.Jobs;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Everything that this executor tells XXL-Job admin: that it is alive, and how runs ended. One thread does it all. */
@SuppressWarnings("FutureReturnValueIgnored") // The tasks catch and log their own failures.
final class Admins {

    private static final String APP_NAME = "thumbs-executor";
    private static final Logger LOG = LoggerFactory.getLogger(Admins.class);
    private static final int TIMEOUT_MILLIS = 3000;
    private static final int BEAT_SECONDS = 10;
    private static final int MAX_UNREPORTED = 1000;

    private final List<AdminBiz> instances;
    private final RegistryRequest self;
    private final BlockingDeque<CallbackRequest> unreported = new LinkedBlockingDeque<>(MAX_UNREPORTED);
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(daemon("xxl-admins-"));
    private boolean reachable = true;

    Admins(XxlSettings settings) {
        self = new RegistryRequest(RegistType.EXECUTOR.name(), APP_NAME, settings.address());
        instances = settings.admins().stream()
                .map(admin -> HttpTool.createClient()
                        .url(admin.toString().replaceFirst("/*$", "/api"))
                        .timeout(TIMEOUT_MILLIS)
                        .header(Const.XXL_JOB_ACCESS_TOKEN, settings.token())
                        .proxy(AdminBiz.class))
                .toList();
    }

    static CustomizableThreadFactory daemon(String prefix) {
        CustomizableThreadFactory factory = new CustomizableThreadFactory(prefix);
        factory.setDaemon(true);
        return factory;
    }

    void join() {
        Runnable beat = () -> {
            if (tell(admin -> admin.registry(self))) {
                sendResults();
            }
        };
        thread.scheduleWithFixedDelay(beat, 0, BEAT_SECONDS, TimeUnit.SECONDS);
    }

    /** Sends the result now, or with a later beat if no admin takes it. */
    void report(CallbackRequest result) {
        if (!unreported.offerLast(result)) {
            LOG.warn("XXL-Job admin will not learn the result of run {}: too many are waiting", result.getLogId());
        }
        try {
            thread.execute(this::sendResults);
        } catch (RejectedExecutionException e) {
            LOG.warn("Run {} ended after this executor had left XXL-Job admin", result.getLogId());
        }
    }

    /** Sends what is left and signs off, but doesn't let an absent admin hold up the shutdown. */
    void leave() throws InterruptedException {
        thread.execute(() -> tell(admin -> admin.registryRemove(self)));
        thread.shutdown();
        thread.awaitTermination(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void sendResults() {
        List<CallbackRequest> results = new ArrayList<>(unreported);
        if (!results.isEmpty() && tell(admin -> admin.callback(results))) {
            results.forEach(sent -> unreported.pollFirst());
        }
    }

    /** The instances share one database, so the first that accepts is enough. */
    private boolean tell(Function<AdminBiz, Response<String>> call) {
        String cause = "";
        for (AdminBiz admin : instances) {
            try {
                Response<String> answer = call.apply(admin);
                if (answer.isSuccess()) {
                    if (!reachable) {
                        LOG.info("XXL-Job admin answers again");
                    }
                    reachable = true;
                    return true;
                }
                cause = Jobs.oneLine(String.valueOf(answer.getMsg()));
            } catch (RuntimeException e) {
                cause = Jobs.cause(e);
            }
        }
        if (reachable) {
            LOG.warn("XXL-Job admin is out of reach or refuses this executor: {}", cause);
        }
        reachable = false;
        return false;
    }
}
