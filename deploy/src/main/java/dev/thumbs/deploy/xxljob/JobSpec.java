package dev.thumbs.deploy.xxljob;

import java.util.List;
import java.util.Map;

/** A job as it is first entered in XXL-Job admin. An empty {@code cron} means that it is only run by hand. */
record JobSpec(String handler, String description, String cron, String routing, int retries) {

    private static final String EVERY_EXECUTOR = "SHARDING_BROADCAST";
    private static final String ONE_EXECUTOR = "FAILOVER";

    static final JobSpec SYNC =
            new JobSpec("bucketSync", "Sync buckets from Redis to MySQL", "0/10 * * * * ?", EVERY_EXECUTOR, 0);

    static final List<JobSpec> ALL = List.of(
            SYNC,
            new JobSpec("bucketSweep", "Drain what the sync left behind", "5 * * * * ?", ONE_EXECUTOR, 0),
            new JobSpec("reconcile", "Compare counts with rows, caches with MySQL", "0 30 3 * * ?", EVERY_EXECUTOR, 1),
            new JobSpec("warmUp", "Load given or trending blogs into the caches", "", ONE_EXECUTOR, 0),
            new JobSpec("dropExpiry", "Take back unconfirmed claims on drops", "7/10 * * * * ?", ONE_EXECUTOR, 0),
            new JobSpec("chores", "Purges, erasures and retention", "3/10 * * * * ?", ONE_EXECUTOR, 0));

    boolean isScheduled() {
        return !cron.isEmpty();
    }

    Map<String, String> form(String group) {
        return Map.ofEntries(
                Map.entry("jobGroup", group),
                Map.entry("jobDesc", description),
                Map.entry("author", "thumbs"),
                Map.entry("alarmEmail", ""),
                Map.entry("scheduleType", isScheduled() ? "CRON" : "NONE"),
                Map.entry("scheduleConf", cron),
                // Started by the same call that adds it. A kill between two calls would leave it stopped for good.
                Map.entry("triggerStatus", isScheduled() ? "1" : "0"),
                Map.entry("glueType", "BEAN"),
                Map.entry("executorHandler", handler),
                Map.entry("executorParam", ""),
                Map.entry("executorRouteStrategy", routing),
                Map.entry("executorFailRetryCount", "" + retries),
                // The executor bounds the queue. Discarding would count each overlap as a failure.
                Map.entry("executorBlockStrategy", "SERIAL_EXECUTION"),
                Map.entry("misfireStrategy", "DO_NOTHING"));
    }
}
