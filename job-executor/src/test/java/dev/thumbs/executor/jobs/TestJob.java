package dev.thumbs.executor.jobs;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

public record TestJob(String name, Optional<Duration> period, Body body) implements Job {

    public interface Body {
        String run(Run run) throws InterruptedException;
    }

    public static Jobs jobs(Job... jobs) {
        return new Jobs(List.of(jobs), new SimpleMeterRegistry(), (job, run) -> stopped -> {});
    }

    @Override
    public String run(Run run) throws InterruptedException {
        return body.run(run);
    }
}
