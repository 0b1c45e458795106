package dev.thumbs.deploy.cli;

import dev.thumbs.deploy.api.Http;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "job", description = "Runs a job once, over all shards, and prints its log and result.")
final class RunJob implements Runnable {

    @Mixin
    private Target target = new Target();

    @Parameters(
            index = "0",
            paramLabel = "NAME",
            description = "bucketSync, bucketSweep, reconcile, warmUp, chores or dropExpiry.")
    private String name = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "PARAM", description = "The job's parameter.")
    private String param = "";

    @Override
    public void run() {
        JsonNode run = target.api()
                .withTimeout(Duration.ofHours(6))
                .post("/api/admin/jobs/" + Http.encode(name) + "?param=" + Http.encode(param), null);
        run.path("log").forEach(line -> System.out.println(line.asString()));
        System.out.println(run.required("result").asString());
    }
}
